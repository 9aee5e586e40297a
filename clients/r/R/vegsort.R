# Running a method: submit, wait, and cancel if the user interrupts.

vegsort <- function(x, method, ..., variables_in = "columns", kind = NULL, cover_scale = NULL,
                    read = list(), transform = NULL, min_frequency = NULL, effort = "normal",
                    seed = 0, time_limit = NULL, wait = TRUE, progress = interactive(),
                    url = NULL) {
  if (missing(method) || !is_text(method)) {
    refuse("`method` must be one name, such as \"twinspan\". vegsort_methods() lists them.")
  }
  url <- service_url(url %||% if (is_stored(x)) attr(x, "url"))
  options <- reading_options(x, variables_in, !missing(variables_in), kind, cover_scale, read)
  fields <- list(
    method = method, params = method_params(list(...)), transform = transform,
    min_frequency = min_frequency, effort = effort, seed = seed, time_limit = time_limit
  )
  request <- new_request(url, "/v1/jobs", "POST") |>
    with_table(x, options, fields) |>
    # Not from R's generator: set.seed() would repeat keys, and the user's stream must not move.
    with_headers(`Idempotency-Key` = paste(openssl::rand_bytes(16), collapse = ""))
  if (!wait) return(new_job(fetch_json(request), url))

  job <- NULL
  withCallingHandlers(
    {
      job <- fetch_json(waiting(request))
      job <- await(job, url, progress)
    },
    interrupt = function(condition) abandon(job, request)
  )
  new_result(job, url, if (!is_file(x) && !is_stored(x)) x)
}

vegsort_submit <- function(x, method, ...) vegsort(x, method, ..., wait = FALSE)

# Before the first answer the job has no known id, but repeating the request gives it.
abandon <- function(job, request) {
  tryCatch(
    {
      id <- (job %||% fetch_json(request, patience = 0))$id
      perform(job_request(list(id = id, url = request$url), "/cancel", "POST"), patience = 0)
      message("Cancelled job ", id, ".")
    },
    vegsort_error = function(error) {
      message("The job could not be cancelled. ", conditionMessage(error))
    }
  )
}

vegsort_store <- function(x, variables_in = "columns", kind = NULL, cover_scale = NULL,
                          read = list(), url = NULL) {
  if (is_stored(x)) refuse("This table is already stored.")
  url <- service_url(url)
  options <- reading_options(x, variables_in, !missing(variables_in), kind, cover_scale, read)
  stored <- new_request(url, "/v1/tables", "POST") |> with_table(x, options) |> fetch_json()
  stored$warnings <- as.character(stored$warnings)
  relay_warnings(stored$warnings)
  structure(stored, class = "vegsort_stored", url = url)
}
