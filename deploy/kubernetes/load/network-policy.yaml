apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: load
spec:
  podSelector:
    matchLabels: {app.kubernetes.io/component: load}
  policyTypes: [Egress]
  egress:
    - to:
        - podSelector:
            matchLabels: {app.kubernetes.io/component: gateway}
      ports:
        - port: 8080
