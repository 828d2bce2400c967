# Put POSTGRES_PASSWORD, and LEXEVAL_URL for a public site, in a file named .env.
# See docs/deployment.md.

x-lexeval: &lexeval
  build:
    context: .
    args:
      EXTRAS: ${LEXEVAL_EXTRAS:-}
  init: true
  restart: unless-stopped
  env_file: .env
  environment:
    DATABASE_URL: postgres://lexeval:${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}@postgres/lexeval
    CELERY_BROKER_URL: redis://redis:6379/0
    LEXEVAL_URL: ${LEXEVAL_URL:-http://127.0.0.1:8000}
  volumes:
    - home:/data
    - resources:/resources

services:
  web:
    <<: *lexeval
    command: [lexeval, serve, --host, 0.0.0.0, --port, "8000", --workers, "0"]
    ports:
      - 127.0.0.1:8000:8000
    healthcheck:
      test: [CMD, python, -c, "import urllib.request; urllib.request.urlopen('http://127.0.0.1:8000/healthz')"]
      interval: 10s
      start_period: 60s
    depends_on:
      postgres: {condition: service_healthy}
      redis: {condition: service_healthy}

  worker:
    <<: *lexeval
    command: [lexeval, worker]
    healthcheck:
      test: [CMD, lexeval, worker, --check]
      interval: 60s
    depends_on:
      web: {condition: service_healthy}

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: lexeval
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, lexeval]
      interval: 5s

  # Redis needs no volume: the database is the record of jobs.
  redis:
    image: redis:7
    restart: unless-stopped
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 5s

volumes:
  home:
  resources:
  postgres:
