apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: emptyseat
resources:
  - ../../base
  - ../../workers/per-level
  - disruption-budgets.yaml
components:
  # - ../../components/prometheus-operator
  # - ../../components/keda
  # - ../../components/existing-nats
images:
  - {name: emptyseat, newName: registry.example.com/emptyseat, newTag: 0.1.0}
configMapGenerator:
  - name: settings
    behavior: merge
    literals:
      # Keep it equal to NATS's max_file_store, which a cluster doesn't tell its clients.
      - EMPTYSEAT_STORE_BYTES=19327352832
replicas:
  - {name: dealer, count: 2}
  - {name: coordinator, count: 3}
  - {name: gateway, count: 2}
