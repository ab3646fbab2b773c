apiVersion: apps/v1
kind: Deployment
metadata:
  name: $name
  labels: {app.kubernetes.io/component: worker}
spec:
  selector:
    matchLabels: {app.kubernetes.io/instance: $name}
  template:
    metadata:
      labels: {app.kubernetes.io/component: worker, app.kubernetes.io/instance: $name}
    spec:
      containers:
        - name: emptyseat
          args: [worker, --game, "$game", --level, "$level"]
          env:
            - {name: EMPTYSEAT_NATS_USER, value: $user}
            - name: EMPTYSEAT_NATS_PASSWORD
              valueFrom:
                secretKeyRef: {name: nats-passwords, key: $password}
          resources:
            requests: {cpu: $cpu, memory: 80Mi}
            # One search thread, as the limit is rounded down, and room for the event loop.
            limits: {cpu: 1500m, memory: 256Mi}
