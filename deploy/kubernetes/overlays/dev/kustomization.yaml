# For one machine: one of each service, one NATS node, a PostgreSQL and a worker for each game.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: emptyseat
resources:
  - ../../base
  - ../../workers/per-game
  - postgres.yaml
components:
  # - ../../components/prometheus-operator
images:
  - {name: emptyseat, newTag: dev}
replicas:
  - {name: nats, count: 1}
patches:
  - target: {kind: StatefulSet, name: nats}
    patch: |
      - {op: replace, path: /spec/template/spec/containers/0/args/1, value: /etc/nats/nats.conf}
  - target: {kind: Deployment|StatefulSet}
    patch: |
      - op: replace
        path: /spec/template/spec/containers/0/resources/requests
        value: {cpu: 50m, memory: 96Mi}
  - patch: |
      apiVersion: apps/v1
      kind: Deployment
      metadata: {name: archiver}
      spec:
        template:
          spec:
            containers:
              - name: emptyseat
                env:
                  - name: EMPTYSEAT_DATABASE
                    value: postgresql://emptyseat@postgres:5432/emptyseat
                    valueFrom: null
                  - name: PGPASSWORD
                    valueFrom:
                      secretKeyRef: {name: emptyseat, key: POSTGRES_PASSWORD}
