apiVersion: apps/v1
kind: Deployment
metadata:
  name: dealer
  labels: {app.kubernetes.io/component: dealer}
spec:
  # Coordinators look again when an old dealer goes. By then the DNS cache must hold the new one.
  minReadySeconds: 30
  selector:
    matchLabels: {app.kubernetes.io/component: dealer}
  template:
    metadata:
      labels: {app.kubernetes.io/component: dealer}
    spec:
      containers:
        - name: emptyseat
          args: [dealer]
          env:
            - {name: EMPTYSEAT_NATS_USER, value: dealer}
            - name: EMPTYSEAT_NATS_PASSWORD
              valueFrom:
                secretKeyRef: {name: nats-passwords, key: NATS_PASSWORD_DEALER}
            - name: EMPTYSEAT_DEALER_TOKEN
              valueFrom:
                secretKeyRef: {name: emptyseat, key: EMPTYSEAT_DEALER_TOKEN}
          ports:
            - {name: grpc, containerPort: 50051}
          resources:
            requests: {cpu: 50m, memory: 96Mi}
            limits: {memory: 256Mi}
---
apiVersion: v1
kind: Service
metadata:
  name: dealer
spec:
  # Headless, as gRPC would keep to one pod behind a cluster IP. It balances over these addresses.
  clusterIP: None
  selector: {app.kubernetes.io/component: dealer}
  ports:
    - {name: grpc, port: 50051, targetPort: grpc}
