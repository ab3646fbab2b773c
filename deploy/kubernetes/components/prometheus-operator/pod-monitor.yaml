apiVersion: monitoring.coreos.com/v1
kind: PodMonitor
metadata:
  name: emptyseat
spec:
  selector:
    matchLabels: {app.kubernetes.io/name: emptyseat}
  # So that `job` is dealer, coordinator, gateway or worker.
  jobLabel: app.kubernetes.io/component
  podMetricsEndpoints:
    - {port: ops, path: /metrics, interval: 15s}
