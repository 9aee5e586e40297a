# Set REDIS_PASSWORD (letters and digits) and VEGSORT_API_KEYS, for example in a file named .env.
# More workers: docker compose up --scale worker=4

x-vegsort: &vegsort
  build: .
  init: true
  restart: unless-stopped
  stop_grace_period: 15s
  depends_on:
    redis:
      condition: service_healthy

x-redis-url: &redis-url
  VEGSORT_REDIS_URL: redis://:${REDIS_PASSWORD:?set REDIS_PASSWORD}@redis:6379/0

services:
  redis:
    image: redis:8
    restart: unless-stopped
    command:
      - redis-server
      - --requirepass
      - ${REDIS_PASSWORD:?set REDIS_PASSWORD}
      - --appendonly
      - "yes"
      - --appendfsync
      - always
      - --save
      - ""
      - --maxmemory
      - ${REDIS_MEMORY:-4gb}
      - --maxmemory-policy
      - noeviction
    environment:
      REDISCLI_AUTH: ${REDIS_PASSWORD:?set REDIS_PASSWORD}
    volumes:
      - redis-data:/data
    healthcheck:
      test: ["CMD-SHELL", "redis-cli ping | grep -q PONG"]
      interval: 5s
      retries: 60

  api:
    <<: *vegsort
    command: ["api", "--host", "0.0.0.0"]
    environment:
      <<: *redis-url
      VEGSORT_API_KEYS: ${VEGSORT_API_KEYS:?set VEGSORT_API_KEYS to name:secret}
      VEGSORT_ALLOWED_HOSTS: ${VEGSORT_ALLOWED_HOSTS:-}
      VEGSORT_CORS_ORIGINS: ${VEGSORT_CORS_ORIGINS:-}
      VEGSORT_PATH_PREFIX: ${VEGSORT_PATH_PREFIX:-}
    ports:
      - 127.0.0.1:8000:8000
    healthcheck:
      test:
        - CMD
        - python
        - -c
        - import urllib.request as web; web.urlopen("http://127.0.0.1:8000/healthz")
      interval: 10s
      start_period: 30s

  worker:
    <<: *vegsort
    command: ["worker"]
    environment:
      <<: *redis-url
      VEGSORT_WORKERS: ${VEGSORT_WORKERS:-2}
    volumes:
      - kernels:/var/cache/vegsort
    healthcheck:
      test: ["CMD", "vegsort", "worker", "--check"]
      interval: 30s
      start_period: 5m

volumes:
  redis-data:
  kernels:
