# Leaves out the shipped NATS. Put your own address and quota here, and its port in the policy below.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
configMapGenerator:
  - name: settings
    behavior: merge
    literals:
      - EMPTYSEAT_NATS_URL=nats://nats.nats.svc:4222
      # What one of its servers may store for us.
      - EMPTYSEAT_STORE_BYTES=19327352832
patches:
  - target: {labelSelector: app.kubernetes.io/name=nats}
    patch: |
      {$patch: delete, kind: Any, metadata: {name: any}}
  - target: {kind: NetworkPolicy, name: services}
    patch: |
      - {op: replace, path: /spec/egress, value: [ports: [port: 4222]]}
