# For the Prometheus in compose.yaml. Elsewhere, the target is the server's metrics-host and metrics-port.
global:
  scrape_interval: 15s

scrape_configs:
  - job_name: frametail
    static_configs:
      - targets: [frametail:9464]
