# It has no Service, as its work comes over NATS. You make the Secret `archive`: see docs/deploy.md.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: archiver
  labels: {app.kubernetes.io/component: archiver}
spec:
  selector:
    matchLabels: {app.kubernetes.io/component: archiver}
  template:
    metadata:
      labels: {app.kubernetes.io/component: archiver}
    spec:
      containers:
        - name: emptyseat
          args: [archiver]
          env:
            - {name: EMPTYSEAT_NATS_USER, value: archiver}
            - name: EMPTYSEAT_NATS_PASSWORD
              valueFrom:
                secretKeyRef: {name: nats-passwords, key: NATS_PASSWORD_ARCHIVER}
            - name: EMPTYSEAT_DATABASE
              valueFrom:
                secretKeyRef: {name: archive, key: EMPTYSEAT_DATABASE}
            - name: EMPTYSEAT_WEBHOOK_URL
              valueFrom:
                secretKeyRef: {name: archive, key: EMPTYSEAT_WEBHOOK_URL, optional: true}
            - name: EMPTYSEAT_WEBHOOK_SECRET
              valueFrom:
                secretKeyRef: {name: archive, key: EMPTYSEAT_WEBHOOK_SECRET, optional: true}
          resources:
            requests: {cpu: 100m, memory: 128Mi}
            limits: {memory: 512Mi}
