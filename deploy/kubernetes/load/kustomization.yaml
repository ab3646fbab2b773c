# A load test, applied beside a running overlay.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: emptyseat
resources:
  - job.yaml
  - network-policy.yaml
images:
  - {name: emptyseat, newName: registry.example.com/emptyseat, newTag: 0.2.0}
