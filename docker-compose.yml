# Set POSTGRES_PASSWORD and NACRE_API_KEY first, in the environment or in .env. See docs/operations.md.
x-nacre: &nacre
  build: .
  restart: unless-stopped
  stop_grace_period: 30s
  depends_on:
    postgres:
      condition: service_healthy

x-database: &database
  NACRE_DATABASE_URL: postgres://nacre@postgres/nacre?sslmode=disable
  PGPASSWORD: ${POSTGRES_PASSWORD:?set POSTGRES_PASSWORD to a long random text}

services:
  postgres:
    image: postgres:17-bookworm
    restart: unless-stopped
    command: [postgres, -c, max_connections=300, -c, log_min_error_statement=panic, -c, log_error_verbosity=terse]
    shm_size: 256mb
    environment:
      POSTGRES_USER: nacre
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set POSTGRES_PASSWORD to a long random text}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=nacre]
      interval: 2s
      retries: 30

  api:
    <<: *nacre
    command: [serve, --workers=0]
    environment:
      <<: *database
      NACRE_API_KEY: ${NACRE_API_KEY:?set NACRE_API_KEY to a long random text}
      NACRE_JOB_MEMORY: ${NACRE_JOB_MEMORY:-4GiB}
    ports:
      - 127.0.0.1:8080:8080

  # Add more with: docker compose up -d --scale worker=3
  worker:
    <<: *nacre
    command: [worker]
    environment:
      <<: *database
      NACRE_JOB_MEMORY: ${NACRE_JOB_MEMORY:-4GiB}

volumes:
  database:
