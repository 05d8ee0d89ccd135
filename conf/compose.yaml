# Frametail, PostgreSQL and Prometheus on one machine. docs/operations.md says how to start it.
name: frametail

x-service: &service
  restart: unless-stopped
  logging:
    driver: local

services:
  frametail:
    <<: *service
    build: ..
    environment:
      FRAMETAIL_DATABASE_URL: postgres://frametail:${POSTGRES_PASSWORD:?set it to the output of openssl rand -hex 24}@postgres/frametail?sslmode=disable
      FRAMETAIL_OPERATOR_TOKEN: ${OPERATOR_TOKEN:-}
      FRAMETAIL_TRUSTED_PROXIES: ${TRUSTED_PROXIES:-}
      FRAMETAIL_METRICS_HOST: 0.0.0.0
      FRAMETAIL_METRICS_PORT: 9464
    ports:
      - ${PUBLISH_AT:-127.0.0.1:8080}:8080
    # The heap takes 60% of this.
    mem_limit: ${MEMORY:-1g}
    # Time for the last commit.
    stop_grace_period: 30s
    cap_drop: [ALL]
    security_opt: [no-new-privileges:true]
    depends_on:
      postgres:
        condition: service_healthy

  postgres:
    <<: *service
    image: postgres:17
    environment:
      POSTGRES_USER: frametail
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it to the output of openssl rand -hex 24}
      POSTGRES_INITDB_ARGS: --data-checksums
    volumes:
      - postgres:/var/lib/postgresql/data
    shm_size: 256m
    healthcheck:
      # Over TCP, because the server that makes a new database answers on its Unix socket before it is done.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=frametail]
      interval: 5s
      start_period: 60s

  prometheus:
    <<: *service
    image: prom/prometheus:v3.5.0
    volumes:
      - ./prometheus.yml:/etc/prometheus/prometheus.yml:ro
      - prometheus:/prometheus

volumes:
  postgres:
  prometheus:
