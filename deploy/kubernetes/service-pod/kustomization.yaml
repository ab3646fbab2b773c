# What the Deployments of the dealer, the coordinator, the gateway and every worker share.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
patches:
  - path: deployment.yaml
    target: {kind: Deployment}
