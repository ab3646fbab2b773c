# For one machine: one of each service, one NATS node and a worker for each game.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: emptyseat
resources:
  - ../../base
  - ../../workers/per-game
components:
  # - ../../components/prometheus-operator
images:
  - {name: emptyseat, newTag: dev}
replicas:
  - {name: nats, count: 1}
configMapGenerator:
  - name: settings
    behavior: merge
    literals:
      - EMPTYSEAT_REPLICAS=1
patches:
  - target: {kind: StatefulSet, name: nats}
    patch: |
      - {op: replace, path: /spec/template/spec/containers/0/args/1, value: /etc/nats/nats.conf}
  - target: {kind: Deployment|StatefulSet}
    patch: |
      - op: replace
        path: /spec/template/spec/containers/0/resources/requests
        value: {cpu: 50m, memory: 96Mi}
