# One worker for all the levels of each game.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - generated.yaml
components:
  - ../../service-pod
