# It has no Service, as its work comes over NATS. So being unready, as it is while the dealer is
# away, holds up rollouts and evictions and cuts off no table.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: coordinator
  labels: {app.kubernetes.io/component: coordinator}
spec:
  # Lets a newcomer take its shards before the next pod hands over.
  minReadySeconds: 10
  selector:
    matchLabels: {app.kubernetes.io/component: coordinator}
  template:
    metadata:
      labels: {app.kubernetes.io/component: coordinator}
    spec:
      # Handing over its shards takes up to 20 s, and its last writes a few more.
      terminationGracePeriodSeconds: 45
      containers:
        - name: emptyseat
          args: [coordinator]
          env:
            - {name: EMPTYSEAT_NATS_USER, value: coordinator}
            - name: EMPTYSEAT_NATS_PASSWORD
              valueFrom:
                secretKeyRef: {name: nats-passwords, key: NATS_PASSWORD_COORDINATOR}
            - {name: EMPTYSEAT_DEALER, value: "dns:///dealer:50051"}
            - name: EMPTYSEAT_DEALER_TOKEN
              valueFrom:
                secretKeyRef: {name: emptyseat, key: EMPTYSEAT_DEALER_TOKEN}
          resources:
            requests: {cpu: 500m, memory: 256Mi}
            limits: {memory: 1Gi}
