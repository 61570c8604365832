# The large set-up on one machine. Put these into deploy/.env, then: docker compose up -d
#   POSTGRES_PASSWORD=letters-and-digits
#   SECRETCODE_URL=https://maths.example.org    (with deploy/nginx.conf in front)
#   SECRETCODE_TIME_ZONE=Europe/Berlin
# For plain HTTP instead: SECRETCODE_URL=http://THIS-MACHINE:8000 and LISTEN=0.0.0.0
name: secretcode

x-site: &site
  build:
    context: ..
    dockerfile: deploy/Dockerfile
  restart: unless-stopped
  environment:
    DATABASE_URL: postgres://secretcode:${POSTGRES_PASSWORD:?set it in deploy/.env}@database/secretcode
    REDIS_URL: redis://redis:6379/0
    SECRETCODE_URL: ${SECRETCODE_URL:?set it in deploy/.env}
    SECRETCODE_TIME_ZONE: ${SECRETCODE_TIME_ZONE:?set it in deploy/.env}
  volumes:
    - data:/data
  depends_on:
    database:
      condition: service_healthy
    redis:
      condition: service_started

services:
  web:
    <<: *site
    command: serve --host 0.0.0.0 --no-worker --processes ${PROCESSES:-2}
    ports:
      - ${LISTEN:-127.0.0.1}:8000:8000

  worker:
    <<: *site
    command: worker
    healthcheck:
      disable: true

  database:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: secretcode
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in deploy/.env}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      test: pg_isready -h 127.0.0.1 -U secretcode
      interval: 3s
      retries: 20

  # It holds only hints, which can be worked out again.
  redis:
    image: redis:7
    restart: unless-stopped
    command: ["redis-server", "--save", "", "--maxmemory", "128mb", "--maxmemory-policy", "volatile-lru"]

volumes:
  data:
  database:
