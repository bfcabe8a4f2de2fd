# docs/deployment.md explains this file. It takes its settings from .env, and has no default secret.

x-service: &service
  restart: unless-stopped
  logging:
    driver: local

x-game: &game
  <<: *service
  build: .
  init: true
  env_file: .env
  environment:
    DATABASE_URL: postgres://wordgame@postgres:5432/wordgame
    PGPASSWORD: ${POSTGRES_PASSWORD:?Set it in .env}
    REDIS_URL: redis://redis:6379/0
    WORDGAME_URL: https://${WORDGAME_DOMAIN:?Set it in .env}
    WORDGAME_PROXY_COUNT: "1"
    WORDGAME_SECRET_KEY: ${WORDGAME_SECRET_KEY:?Set it in .env}
    # It may be empty, and then a forgotten password needs an admin.
    WORDGAME_SMTP_URL: ${WORDGAME_SMTP_URL?Set it in .env}
  depends_on:
    migrate:
      condition: service_completed_successfully
    redis:
      condition: service_healthy

x-web: &web
  <<: *game
  command: wordgame serve --no-migrate --host 0.0.0.0 --port 8000 --metrics-host 0.0.0.0 --metrics-port 9100
  volumes:
    - static:/data/static
  ulimits:
    nofile: 65536
  healthcheck:
    test: python -c "import urllib.request as web; web.urlopen('http://127.0.0.1:8000/healthz')"
    interval: 10s
    start_period: 30s

services:
  proxy:
    <<: *service
    image: caddy:2.11-alpine
    environment:
      WORDGAME_DOMAIN: ${WORDGAME_DOMAIN:?Set it in .env}
      WORDGAME_WWW_DOMAIN: ${WORDGAME_WWW_DOMAIN:-}
      UPSTREAMS: web1:8000 web2:8000
    # IPv4 only: Docker would pass IPv6 visitors on under one address, to share one rate limit.
    ports:
      - "0.0.0.0:80:80"
      - "0.0.0.0:443:443"
    volumes:
      - ./deploy/Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
      - static:/srv/static:ro
    ulimits:
      nofile: 65536
    depends_on: [web1, web2]
    healthcheck:
      test: nc -z 127.0.0.1 443
      interval: 10s

  web1: *web
  web2: *web

  worker:
    <<: *game
    command: celery -A config.celery worker --concurrency 1 --without-gossip --without-mingle
    healthcheck:
      test: celery -A config.celery inspect ping --timeout 10
      interval: 1m

  beat:
    <<: *game
    command: celery -A config.celery beat
    healthcheck:
      # It writes this file whenever it has sent a task, which is every hour.
      test: find "$$WORDGAME_DATA_DIR" -name 'beat-schedule*' -mmin -90 | grep -q .
      interval: 1m

  migrate:
    <<: *game
    command: wordgame migrate
    restart: "no"
    depends_on:
      postgres:
        condition: service_healthy

  postgres:
    <<: *service
    image: postgres:15
    # By default a failed statement is logged with its values, which may be secret words or chat.
    command: postgres -c max_connections=200 -c log_min_error_statement=panic -c log_error_verbosity=terse
    environment:
      POSTGRES_USER: wordgame
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set it in .env}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      test: pg_isready --host 127.0.0.1 --username wordgame
      interval: 5s
      start_period: 30s

  redis:
    <<: *service
    image: redis:7
    # It holds nothing that has to last.
    command: redis-server --save ""
    healthcheck:
      test: redis-cli ping
      interval: 5s

volumes:
  certificates:
  database:
  static:
