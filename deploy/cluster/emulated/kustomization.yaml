# All that `make check-cluster` changes in the dev overlay.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
resources:
  - gateway.yaml
configMapGenerator:
  # So that the archive soon has the only copy of a finished table.
  - {name: settings, behavior: merge, literals: [EMPTYSEAT_GRACE_SECONDS=20]}
patches:
  # Under emulation a service takes half a minute of CPU to start, so only Thulla is played.
  - target: {kind: Deployment, name: worker-.*}
    patch: |
      - {op: add, path: /spec/replicas, value: 0}
  - target: {kind: Deployment, name: worker-thulla}
    patch: |
      - {op: add, path: /spec/replicas, value: 1}
  # Probes are costly here, and the guest may pause.
  - target: {kind: Deployment}
    patch: |
      apiVersion: apps/v1
      kind: Deployment
      metadata: {name: any}
      spec:
        template:
          spec:
            containers:
              - name: emptyseat
                startupProbe: {periodSeconds: 5, timeoutSeconds: 30, failureThreshold: 120}
                livenessProbe: {timeoutSeconds: 30}
                readinessProbe: {timeoutSeconds: 30}
  - target: {kind: StatefulSet, name: postgres}
    patch: |
      - {op: add, path: /spec/template/spec/containers/0/readinessProbe/periodSeconds, value: 20}
      - {op: add, path: /spec/template/spec/containers/0/readinessProbe/timeoutSeconds, value: 30}
  - target: {kind: StatefulSet, name: nats}
    patch: |
      - {op: add, path: /spec/template/spec/containers/0/livenessProbe/failureThreshold, value: 20}
      - {op: add, path: /spec/template/spec/containers/0/readinessProbe/timeoutSeconds, value: 30}
