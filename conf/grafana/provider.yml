apiVersion: 1
providers:
  - name: Frametail
    type: file
    options:
      path: /etc/grafana/dashboards
