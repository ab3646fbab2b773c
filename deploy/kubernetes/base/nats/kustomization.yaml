apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - statefulset.yaml
  - services.yaml
  - network-policy.yaml
configMapGenerator:
  - name: nats
    files: [nats.conf, cluster.conf, accounts.conf]
labels:
  - pairs: {app.kubernetes.io/name: nats}
