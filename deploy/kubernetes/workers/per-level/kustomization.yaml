# A Deployment, an autoscaler and a disruption budget for each game and level.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - generated.yaml
components:
  - ../../service-pod
