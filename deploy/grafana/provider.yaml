apiVersion: 1
providers:
  - name: emptyseat
    type: file
    options: {path: /etc/grafana/dashboards}
