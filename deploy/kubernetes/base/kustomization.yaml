# Everything but the workers, which an overlay takes from ../workers.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - namespace.yaml
  - dealer.yaml
  - coordinator.yaml
  - gateway.yaml
  - archiver.yaml
  - network-policies.yaml
  - nats
components:
  - ../service-pod
patches:
  # /readyz fails without NATS. Every gateway would leave the Service, and callers would hang.
  - target: {kind: Deployment, name: gateway}
    patch: |
      - op: replace
        path: /spec/template/spec/containers/0/readinessProbe/httpGet
        value: {path: /healthz, port: http}
configMapGenerator:
  # Every service gets all of these. A change renames the ConfigMap, and so rolls the pods.
  - name: settings
    literals:
      - EMPTYSEAT_HOST=0.0.0.0
      - EMPTYSEAT_OPS_PORT=9100
      - EMPTYSEAT_NATS_URL=nats://nats:4222
      # Keep it equal to max_file_store in nats/nats.conf.
      - EMPTYSEAT_STORE_BYTES=19327352832
