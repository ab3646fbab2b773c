apiVersion: apps/v1
kind: Deployment
metadata:
  name: gateway
  labels: {app.kubernetes.io/component: gateway}
spec:
  selector:
    matchLabels: {app.kubernetes.io/component: gateway}
  template:
    metadata:
      labels: {app.kubernetes.io/component: gateway}
    spec:
      containers:
        - name: emptyseat
          args: [gateway]
          env:
            - {name: EMPTYSEAT_NATS_USER, value: gateway}
            - name: EMPTYSEAT_NATS_PASSWORD
              valueFrom:
                secretKeyRef: {name: nats-passwords, key: NATS_PASSWORD_GATEWAY}
            - name: EMPTYSEAT_API_KEY
              valueFrom:
                secretKeyRef: {name: emptyseat, key: EMPTYSEAT_API_KEY}
            - name: EMPTYSEAT_TOKEN_SECRET
              valueFrom:
                secretKeyRef: {name: emptyseat, key: EMPTYSEAT_TOKEN_SECRET}
          ports:
            - {name: http, containerPort: 8080}
          lifecycle:
            # Keeps serving until the Service and any ingress have stopped sending people here.
            preStop:
              sleep: {seconds: 5}
          resources:
            requests: {cpu: 250m, memory: 256Mi}
            limits: {memory: 1Gi}
---
apiVersion: v1
kind: Service
metadata:
  name: gateway
spec:
  selector: {app.kubernetes.io/component: gateway}
  ports:
    - {name: http, port: 8080, targetPort: http}
