-- Jobs and tables: stored within their owner's quota, erased on request or when they expire.

local function is_past_byte_quota()
  local bytes = tonumber(redis.call("HGET", key("owner", given.owner), "bytes") or 0)
  for _, blob in pairs(given.blobs) do
    bytes = bytes + blob.bytes
  end
  return bytes > given.max_bytes
end

local function add_record(kind, record, listed)
  record.owner, record.created = given.owner, now
  record.sequence = redis.call("INCR", key("sequence"))
  write(key(kind, record.id), record)
  redis.call("HINCRBY", key("owner", given.owner), "bytes", record.bytes)
  if listed then
    redis.call("ZADD", key("owner", given.owner, kind .. "s"), record.sequence, record.id)
  end
end

local function add_table(job_id)
  local record = given.new_table
  record.job = job_id
  record.bytes = keep_blob("table", key("table", record.id, "data")) + #record.description
  add_record("table", record, not job_id)
  keep_until("table", record.id, now + given.retention)
  return record.id
end

local function erase_record(kind, record, blob_keys)
  redis.call("DEL", key(kind, record.id), unpack(blob_keys))
  redis.call("ZREM", key("expiry"), kind .. ":" .. record.id)
  redis.call("ZREM", key("owner", record.owner, kind .. "s"), record.id)
  redis.call("HINCRBY", key("owner", record.owner), "bytes", 0 - record.bytes)
  redis.call("INCR", key("erasures"))
end

-- Returns the jobs that keep the table from being erased, if any.
local function erase_table(id)
  local record, users = read(key("table", id)), redis.call("SRANDMEMBER", key("table", id, "jobs"), 50)
  if #users > 0 then
    return users
  end
  if record then
    erase_record("table", record, { key("table", id, "data") })
  end
end

local function erase_job(job)
  if not job.finished then
    end_job(job, { status = "dismissed" })
  end
  erase_record("job", job, { key("job", job.id, "submission"), key("job", job.id, "result") })
  if job.idempotency_key then
    redis.call("HDEL", key("owner", job.owner, "idempotency"), job.idempotency_key)
  end
  redis.call("SREM", key("table", job.table, "jobs"), job.id)
  if redis.call("HGET", key("table", job.table), "job") == job.id then
    erase_table(job.table)
  end
end

-- An unfinished job, and a table that is in use, are looked at again a moment later.
local function erase_expired()
  for _, name in ipairs(due(key("expiry"), now)) do
    local kind, id = string.match(name, "^(.+):(.+)$")
    local record = read(key(kind, id))
    if record and kind == "job" and record.finished then
      erase_job(record)
    elseif record and (kind == "job" or erase_table(id)) then
      redis.call("ZADD", key("expiry"), now + 1000, name)
    end
  end
end

function operations.add_table()
  if is_past_byte_quota() then
    return { refused = "bytes" }
  end
  add_table()
end

function operations.accept()
  local job, idempotency = given.job, key("owner", given.owner, "idempotency")
  local earlier = job.idempotency_key and redis.call("HGET", idempotency, job.idempotency_key)
  if earlier then
    return { refused = "repeated", id = earlier }
  elseif job.table and redis.call("HGET", key("table", job.table), "owner") ~= given.owner then
    return { refused = "no_table" }
  elseif tonumber(redis.call("HGET", key("owner", given.owner), "active") or 0) >= given.max_active then
    return { refused = "active" }
  elseif is_past_byte_quota() then
    return { refused = "bytes" }
  end
  job.table = job.table or add_table(job.id)
  job.status, job.fraction = "accepted", 0
  job.bytes = keep_blob("submission", key("job", job.id, "submission"))
  add_record("job", job, true)
  keep_job(job)
  redis.call("SADD", key("table", job.table, "jobs"), job.id)
  redis.call("HINCRBY", key("owner", job.owner), "active", 1)
  if job.idempotency_key then
    redis.call("HSET", idempotency, job.idempotency_key, job.id)
  end
  set_state(job, "0", "waiting")
  top_up(lane_of(job))
  return { id = job.id }
end

function operations.erase_job()
  local job = read(key("job", given.id))
  if job then
    erase_job(job)
  end
end

function operations.erase_table()
  return { used_by = erase_table(given.id) }
end

function operations.forget_erasures()
  if redis.call("DEL", key("purge")) == 1 and redis.call("DECRBY", key("erasures"), given.count) <= 0 then
    redis.call("DEL", key("erasures"))
  end
end

function operations.tend()
  redis.call("ZREMRANGEBYSCORE", key("workers"), "-inf", now)
  erase_expired()
  if given.ready then
    redis.call("ZADD", key("workers"), now + given.silence, given.worker)
  else
    redis.call("ZREM", key("workers"), given.worker)
  end
  if given.reap then
    reap()
  end
  resend_lost_messages()
  hurry_overdue_jobs()
end
