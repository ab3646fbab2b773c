# Scraping, rules and the dashboard, for the Prometheus Operator and Grafana's sidecar.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
resources:
  - pod-monitor.yaml
  - generated.yaml
  - ../../../grafana
patches:
  # kube-prometheus-stack reads only what carries the name of its Helm release.
  - target: {group: monitoring.coreos.com}
    patch: |
      - {op: add, path: /metadata/labels, value: {release: monitoring}}
