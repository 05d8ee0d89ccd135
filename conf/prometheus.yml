# For the Prometheus in compose.yaml. Elsewhere, the target is the server's metrics-host and metrics-port.
global:
  scrape_interval: 15s
  evaluation_interval: 15s

rule_files:
  - prometheus-rules.yml

scrape_configs:
  - job_name: frametail
    static_configs:
      - targets: [frametail:9464]
