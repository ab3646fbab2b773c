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
  - {name: emptyseat, newName: registry.example.com/emptyseat, newTag: 0.2.0}
replicas:
  - {name: dealer, count: 2}
  - {name: coordinator, count: 3}
  - {name: gateway, count: 2}
  - {name: archiver, count: 2}
