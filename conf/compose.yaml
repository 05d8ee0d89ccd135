# Frametail, PostgreSQL, Prometheus and, if asked for, Grafana on one machine. docs/operations.md says how to start it.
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
      FRAMETAIL_READ_TOKEN: ${READ_TOKEN:-}
      # Prometheus reaches it by the name of this service.
      FRAMETAIL_ALLOW_HOST: frametail,${ALLOW_HOST:-}
      FRAMETAIL_TRUSTED_PROXIES: ${TRUSTED_PROXIES:-}
      FRAMETAIL_METRIC_TAGS: ${METRIC_TAGS:-release}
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
      - ./prometheus-rules.yml:/etc/prometheus/prometheus-rules.yml:ro
      - prometheus:/prometheus

  # It has no accounts: whoever reaches it can read every metric and change nothing. So it stays on loopback.
  grafana:
    <<: *service
    profiles: [grafana]
    image: grafana/grafana:12.1.0
    environment:
      GF_AUTH_ANONYMOUS_ENABLED: "true"
      GF_AUTH_DISABLE_LOGIN_FORM: "true"
      GF_SECURITY_DISABLE_INITIAL_ADMIN_CREATION: "true"
      GF_ANALYTICS_REPORTING_ENABLED: "false"
      GF_DASHBOARDS_DEFAULT_HOME_DASHBOARD_PATH: /etc/grafana/dashboards/frametail.json
    ports:
      - 127.0.0.1:3000:3000
    volumes:
      - ./grafana/datasource.yml:/etc/grafana/provisioning/datasources/prometheus.yml:ro
      - ./grafana/provider.yml:/etc/grafana/provisioning/dashboards/frametail.yml:ro
      - ./grafana/dashboard.json:/etc/grafana/dashboards/frametail.json:ro

volumes:
  postgres:
  prometheus:
