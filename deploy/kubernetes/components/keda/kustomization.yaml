# Scales workers on the thinking that is asked of them, in place of their CPU.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
resources:
  - generated.yaml
# `vars` is deprecated, but `replacements` would run before an overlay has set its namespace.
vars:
  - name: NAMESPACE
    objref: {apiVersion: apps/v1, kind: Deployment, name: coordinator}
    fieldref: {fieldPath: metadata.namespace}
configurations:
  - queries.yaml
patches:
  - target: {kind: HorizontalPodAutoscaler, labelSelector: app.kubernetes.io/component=worker}
    patch: |
      {$patch: delete, kind: HorizontalPodAutoscaler, metadata: {name: any}}
  - target: {kind: ScaledObject}
    patch: |
      - op: add
        path: /spec/triggers/0/metadata/serverAddress
        value: http://prometheus-operated.monitoring.svc:9090
      # With no data, keep the replicas that there are. KEDA would otherwise read it as no work.
      - op: add
        path: /spec/triggers/0/metadata/ignoreNullValues
        value: "false"
