apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
configMapGenerator:
  - name: dashboard
    files: [emptyseat.json]
    options:
      disableNameSuffixHash: true
      # What Grafana's sidecar looks for.
      labels: {grafana_dashboard: "1"}
