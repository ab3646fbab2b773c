# Made by `make deploy-files`, from the *.template.yaml files. Don't edit it.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: worker-carrom
  labels: {app.kubernetes.io/component: worker}
spec:
  selector:
    matchLabels: {app.kubernetes.io/instance: worker-carrom}
  template:
    metadata:
      labels: {app.kubernetes.io/component: worker, app.kubernetes.io/instance: worker-carrom}
    spec:
      containers:
        - name: emptyseat
          args: [worker, --game, "carrom", --level, "all"]
          env:
            - {name: EMPTYSEAT_NATS_USER, value: worker-carrom}
            - name: EMPTYSEAT_NATS_PASSWORD
              valueFrom:
                secretKeyRef: {name: nats-passwords, key: NATS_PASSWORD_WORKER_CARROM}
          resources:
            requests: {cpu: 250m, memory: 80Mi}
            # One search thread, as the limit is rounded down, and room for the event loop.
            limits: {cpu: 1500m, memory: 256Mi}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: worker-euchre
  labels: {app.kubernetes.io/component: worker}
spec:
  selector:
    matchLabels: {app.kubernetes.io/instance: worker-euchre}
  template:
    metadata:
      labels: {app.kubernetes.io/component: worker, app.kubernetes.io/instance: worker-euchre}
    spec:
      containers:
        - name: emptyseat
          args: [worker, --game, "euchre", --level, "all"]
          env:
            - {name: EMPTYSEAT_NATS_USER, value: worker-euchre}
            - name: EMPTYSEAT_NATS_PASSWORD
              valueFrom:
                secretKeyRef: {name: nats-passwords, key: NATS_PASSWORD_WORKER_EUCHRE}
          resources:
            requests: {cpu: 250m, memory: 80Mi}
            # One search thread, as the limit is rounded down, and room for the event loop.
            limits: {cpu: 1500m, memory: 256Mi}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: worker-tarot
  labels: {app.kubernetes.io/component: worker}
spec:
  selector:
    matchLabels: {app.kubernetes.io/instance: worker-tarot}
  template:
    metadata:
      labels: {app.kubernetes.io/component: worker, app.kubernetes.io/instance: worker-tarot}
    spec:
      containers:
        - name: emptyseat
          args: [worker, --game, "tarot", --level, "all"]
          env:
            - {name: EMPTYSEAT_NATS_USER, value: worker-tarot}
            - name: EMPTYSEAT_NATS_PASSWORD
              valueFrom:
                secretKeyRef: {name: nats-passwords, key: NATS_PASSWORD_WORKER_TAROT}
          resources:
            requests: {cpu: 250m, memory: 80Mi}
            # One search thread, as the limit is rounded down, and room for the event loop.
            limits: {cpu: 1500m, memory: 256Mi}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: worker-thulla
  labels: {app.kubernetes.io/component: worker}
spec:
  selector:
    matchLabels: {app.kubernetes.io/instance: worker-thulla}
  template:
    metadata:
      labels: {app.kubernetes.io/component: worker, app.kubernetes.io/instance: worker-thulla}
    spec:
      containers:
        - name: emptyseat
          args: [worker, --game, "thulla", --level, "all"]
          env:
            - {name: EMPTYSEAT_NATS_USER, value: worker-thulla}
            - name: EMPTYSEAT_NATS_PASSWORD
              valueFrom:
                secretKeyRef: {name: nats-passwords, key: NATS_PASSWORD_WORKER_THULLA}
          resources:
            requests: {cpu: 250m, memory: 80Mi}
            # One search thread, as the limit is rounded down, and room for the event loop.
            limits: {cpu: 1500m, memory: 256Mi}
