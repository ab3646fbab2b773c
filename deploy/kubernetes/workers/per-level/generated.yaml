# Made by `make deploy-files`, from the *.template.yaml files. Don't edit it.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: worker-carrom-easy
  labels: {app.kubernetes.io/component: worker}
spec:
  selector:
    matchLabels: {app.kubernetes.io/instance: worker-carrom-easy}
  template:
    metadata:
      labels: {app.kubernetes.io/component: worker, app.kubernetes.io/instance: worker-carrom-easy}
    spec:
      containers:
        - name: emptyseat
          args: [worker, --game, "carrom", --level, "easy"]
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
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: worker-carrom-easy
  labels: {app.kubernetes.io/component: worker}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: worker-carrom-easy}
  minReplicas: 2
  maxReplicas: 20
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: {type: AverageValue, averageValue: 500m}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: worker-carrom-easy
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: {app.kubernetes.io/instance: worker-carrom-easy}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: worker-carrom-medium
  labels: {app.kubernetes.io/component: worker}
spec:
  selector:
    matchLabels: {app.kubernetes.io/instance: worker-carrom-medium}
  template:
    metadata:
      labels: {app.kubernetes.io/component: worker, app.kubernetes.io/instance: worker-carrom-medium}
    spec:
      containers:
        - name: emptyseat
          args: [worker, --game, "carrom", --level, "medium"]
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
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: worker-carrom-medium
  labels: {app.kubernetes.io/component: worker}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: worker-carrom-medium}
  minReplicas: 2
  maxReplicas: 20
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: {type: AverageValue, averageValue: 500m}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: worker-carrom-medium
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: {app.kubernetes.io/instance: worker-carrom-medium}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: worker-carrom-hard
  labels: {app.kubernetes.io/component: worker}
spec:
  selector:
    matchLabels: {app.kubernetes.io/instance: worker-carrom-hard}
  template:
    metadata:
      labels: {app.kubernetes.io/component: worker, app.kubernetes.io/instance: worker-carrom-hard}
    spec:
      containers:
        - name: emptyseat
          args: [worker, --game, "carrom", --level, "hard"]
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
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: worker-carrom-hard
  labels: {app.kubernetes.io/component: worker}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: worker-carrom-hard}
  minReplicas: 2
  maxReplicas: 20
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: {type: AverageValue, averageValue: 500m}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: worker-carrom-hard
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: {app.kubernetes.io/instance: worker-carrom-hard}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: worker-carrom-expert
  labels: {app.kubernetes.io/component: worker}
spec:
  selector:
    matchLabels: {app.kubernetes.io/instance: worker-carrom-expert}
  template:
    metadata:
      labels: {app.kubernetes.io/component: worker, app.kubernetes.io/instance: worker-carrom-expert}
    spec:
      containers:
        - name: emptyseat
          args: [worker, --game, "carrom", --level, "expert"]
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
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: worker-carrom-expert
  labels: {app.kubernetes.io/component: worker}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: worker-carrom-expert}
  minReplicas: 2
  maxReplicas: 20
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: {type: AverageValue, averageValue: 500m}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: worker-carrom-expert
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: {app.kubernetes.io/instance: worker-carrom-expert}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: worker-carrom-master
  labels: {app.kubernetes.io/component: worker}
spec:
  selector:
    matchLabels: {app.kubernetes.io/instance: worker-carrom-master}
  template:
    metadata:
      labels: {app.kubernetes.io/component: worker, app.kubernetes.io/instance: worker-carrom-master}
    spec:
      containers:
        - name: emptyseat
          args: [worker, --game, "carrom", --level, "master"]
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
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: worker-carrom-master
  labels: {app.kubernetes.io/component: worker}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: worker-carrom-master}
  minReplicas: 2
  maxReplicas: 20
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: {type: AverageValue, averageValue: 500m}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: worker-carrom-master
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: {app.kubernetes.io/instance: worker-carrom-master}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: worker-carrom-rated
  labels: {app.kubernetes.io/component: worker}
spec:
  selector:
    matchLabels: {app.kubernetes.io/instance: worker-carrom-rated}
  template:
    metadata:
      labels: {app.kubernetes.io/component: worker, app.kubernetes.io/instance: worker-carrom-rated}
    spec:
      containers:
        - name: emptyseat
          args: [worker, --game, "carrom", --level, "rated"]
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
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: worker-carrom-rated
  labels: {app.kubernetes.io/component: worker}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: worker-carrom-rated}
  minReplicas: 2
  maxReplicas: 20
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: {type: AverageValue, averageValue: 500m}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: worker-carrom-rated
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: {app.kubernetes.io/instance: worker-carrom-rated}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: worker-euchre-easy
  labels: {app.kubernetes.io/component: worker}
spec:
  selector:
    matchLabels: {app.kubernetes.io/instance: worker-euchre-easy}
  template:
    metadata:
      labels: {app.kubernetes.io/component: worker, app.kubernetes.io/instance: worker-euchre-easy}
    spec:
      containers:
        - name: emptyseat
          args: [worker, --game, "euchre", --level, "easy"]
          env:
            - {name: EMPTYSEAT_NATS_USER, value: worker-euchre}
            - name: EMPTYSEAT_NATS_PASSWORD
              valueFrom:
                secretKeyRef: {name: nats-passwords, key: NATS_PASSWORD_WORKER_EUCHRE}
          resources:
            requests: {cpu: 50m, memory: 80Mi}
            # One search thread, as the limit is rounded down, and room for the event loop.
            limits: {cpu: 1500m, memory: 256Mi}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: worker-euchre-easy
  labels: {app.kubernetes.io/component: worker}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: worker-euchre-easy}
  minReplicas: 2
  maxReplicas: 6
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: {type: AverageValue, averageValue: 500m}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: worker-euchre-easy
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: {app.kubernetes.io/instance: worker-euchre-easy}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: worker-euchre-medium
  labels: {app.kubernetes.io/component: worker}
spec:
  selector:
    matchLabels: {app.kubernetes.io/instance: worker-euchre-medium}
  template:
    metadata:
      labels: {app.kubernetes.io/component: worker, app.kubernetes.io/instance: worker-euchre-medium}
    spec:
      containers:
        - name: emptyseat
          args: [worker, --game, "euchre", --level, "medium"]
          env:
            - {name: EMPTYSEAT_NATS_USER, value: worker-euchre}
            - name: EMPTYSEAT_NATS_PASSWORD
              valueFrom:
                secretKeyRef: {name: nats-passwords, key: NATS_PASSWORD_WORKER_EUCHRE}
          resources:
            requests: {cpu: 50m, memory: 80Mi}
            # One search thread, as the limit is rounded down, and room for the event loop.
            limits: {cpu: 1500m, memory: 256Mi}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: worker-euchre-medium
  labels: {app.kubernetes.io/component: worker}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: worker-euchre-medium}
  minReplicas: 2
  maxReplicas: 6
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: {type: AverageValue, averageValue: 500m}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: worker-euchre-medium
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: {app.kubernetes.io/instance: worker-euchre-medium}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: worker-euchre-hard
  labels: {app.kubernetes.io/component: worker}
spec:
  selector:
    matchLabels: {app.kubernetes.io/instance: worker-euchre-hard}
  template:
    metadata:
      labels: {app.kubernetes.io/component: worker, app.kubernetes.io/instance: worker-euchre-hard}
    spec:
      containers:
        - name: emptyseat
          args: [worker, --game, "euchre", --level, "hard"]
          env:
            - {name: EMPTYSEAT_NATS_USER, value: worker-euchre}
            - name: EMPTYSEAT_NATS_PASSWORD
              valueFrom:
                secretKeyRef: {name: nats-passwords, key: NATS_PASSWORD_WORKER_EUCHRE}
          resources:
            requests: {cpu: 50m, memory: 80Mi}
            # One search thread, as the limit is rounded down, and room for the event loop.
            limits: {cpu: 1500m, memory: 256Mi}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: worker-euchre-hard
  labels: {app.kubernetes.io/component: worker}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: worker-euchre-hard}
  minReplicas: 2
  maxReplicas: 6
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: {type: AverageValue, averageValue: 500m}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: worker-euchre-hard
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: {app.kubernetes.io/instance: worker-euchre-hard}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: worker-euchre-expert
  labels: {app.kubernetes.io/component: worker}
spec:
  selector:
    matchLabels: {app.kubernetes.io/instance: worker-euchre-expert}
  template:
    metadata:
      labels: {app.kubernetes.io/component: worker, app.kubernetes.io/instance: worker-euchre-expert}
    spec:
      containers:
        - name: emptyseat
          args: [worker, --game, "euchre", --level, "expert"]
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
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: worker-euchre-expert
  labels: {app.kubernetes.io/component: worker}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: worker-euchre-expert}
  minReplicas: 2
  maxReplicas: 20
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: {type: AverageValue, averageValue: 500m}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: worker-euchre-expert
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: {app.kubernetes.io/instance: worker-euchre-expert}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: worker-euchre-master
  labels: {app.kubernetes.io/component: worker}
spec:
  selector:
    matchLabels: {app.kubernetes.io/instance: worker-euchre-master}
  template:
    metadata:
      labels: {app.kubernetes.io/component: worker, app.kubernetes.io/instance: worker-euchre-master}
    spec:
      containers:
        - name: emptyseat
          args: [worker, --game, "euchre", --level, "master"]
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
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: worker-euchre-master
  labels: {app.kubernetes.io/component: worker}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: worker-euchre-master}
  minReplicas: 2
  maxReplicas: 20
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: {type: AverageValue, averageValue: 500m}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: worker-euchre-master
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: {app.kubernetes.io/instance: worker-euchre-master}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: worker-euchre-rated
  labels: {app.kubernetes.io/component: worker}
spec:
  selector:
    matchLabels: {app.kubernetes.io/instance: worker-euchre-rated}
  template:
    metadata:
      labels: {app.kubernetes.io/component: worker, app.kubernetes.io/instance: worker-euchre-rated}
    spec:
      containers:
        - name: emptyseat
          args: [worker, --game, "euchre", --level, "rated"]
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
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: worker-euchre-rated
  labels: {app.kubernetes.io/component: worker}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: worker-euchre-rated}
  minReplicas: 2
  maxReplicas: 20
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: {type: AverageValue, averageValue: 500m}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: worker-euchre-rated
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: {app.kubernetes.io/instance: worker-euchre-rated}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: worker-tarot-easy
  labels: {app.kubernetes.io/component: worker}
spec:
  selector:
    matchLabels: {app.kubernetes.io/instance: worker-tarot-easy}
  template:
    metadata:
      labels: {app.kubernetes.io/component: worker, app.kubernetes.io/instance: worker-tarot-easy}
    spec:
      containers:
        - name: emptyseat
          args: [worker, --game, "tarot", --level, "easy"]
          env:
            - {name: EMPTYSEAT_NATS_USER, value: worker-tarot}
            - name: EMPTYSEAT_NATS_PASSWORD
              valueFrom:
                secretKeyRef: {name: nats-passwords, key: NATS_PASSWORD_WORKER_TAROT}
          resources:
            requests: {cpu: 50m, memory: 80Mi}
            # One search thread, as the limit is rounded down, and room for the event loop.
            limits: {cpu: 1500m, memory: 256Mi}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: worker-tarot-easy
  labels: {app.kubernetes.io/component: worker}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: worker-tarot-easy}
  minReplicas: 2
  maxReplicas: 6
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: {type: AverageValue, averageValue: 500m}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: worker-tarot-easy
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: {app.kubernetes.io/instance: worker-tarot-easy}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: worker-tarot-medium
  labels: {app.kubernetes.io/component: worker}
spec:
  selector:
    matchLabels: {app.kubernetes.io/instance: worker-tarot-medium}
  template:
    metadata:
      labels: {app.kubernetes.io/component: worker, app.kubernetes.io/instance: worker-tarot-medium}
    spec:
      containers:
        - name: emptyseat
          args: [worker, --game, "tarot", --level, "medium"]
          env:
            - {name: EMPTYSEAT_NATS_USER, value: worker-tarot}
            - name: EMPTYSEAT_NATS_PASSWORD
              valueFrom:
                secretKeyRef: {name: nats-passwords, key: NATS_PASSWORD_WORKER_TAROT}
          resources:
            requests: {cpu: 50m, memory: 80Mi}
            # One search thread, as the limit is rounded down, and room for the event loop.
            limits: {cpu: 1500m, memory: 256Mi}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: worker-tarot-medium
  labels: {app.kubernetes.io/component: worker}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: worker-tarot-medium}
  minReplicas: 2
  maxReplicas: 6
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: {type: AverageValue, averageValue: 500m}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: worker-tarot-medium
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: {app.kubernetes.io/instance: worker-tarot-medium}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: worker-tarot-hard
  labels: {app.kubernetes.io/component: worker}
spec:
  selector:
    matchLabels: {app.kubernetes.io/instance: worker-tarot-hard}
  template:
    metadata:
      labels: {app.kubernetes.io/component: worker, app.kubernetes.io/instance: worker-tarot-hard}
    spec:
      containers:
        - name: emptyseat
          args: [worker, --game, "tarot", --level, "hard"]
          env:
            - {name: EMPTYSEAT_NATS_USER, value: worker-tarot}
            - name: EMPTYSEAT_NATS_PASSWORD
              valueFrom:
                secretKeyRef: {name: nats-passwords, key: NATS_PASSWORD_WORKER_TAROT}
          resources:
            requests: {cpu: 50m, memory: 80Mi}
            # One search thread, as the limit is rounded down, and room for the event loop.
            limits: {cpu: 1500m, memory: 256Mi}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: worker-tarot-hard
  labels: {app.kubernetes.io/component: worker}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: worker-tarot-hard}
  minReplicas: 2
  maxReplicas: 6
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: {type: AverageValue, averageValue: 500m}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: worker-tarot-hard
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: {app.kubernetes.io/instance: worker-tarot-hard}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: worker-tarot-expert
  labels: {app.kubernetes.io/component: worker}
spec:
  selector:
    matchLabels: {app.kubernetes.io/instance: worker-tarot-expert}
  template:
    metadata:
      labels: {app.kubernetes.io/component: worker, app.kubernetes.io/instance: worker-tarot-expert}
    spec:
      containers:
        - name: emptyseat
          args: [worker, --game, "tarot", --level, "expert"]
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
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: worker-tarot-expert
  labels: {app.kubernetes.io/component: worker}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: worker-tarot-expert}
  minReplicas: 2
  maxReplicas: 20
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: {type: AverageValue, averageValue: 500m}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: worker-tarot-expert
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: {app.kubernetes.io/instance: worker-tarot-expert}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: worker-tarot-master
  labels: {app.kubernetes.io/component: worker}
spec:
  selector:
    matchLabels: {app.kubernetes.io/instance: worker-tarot-master}
  template:
    metadata:
      labels: {app.kubernetes.io/component: worker, app.kubernetes.io/instance: worker-tarot-master}
    spec:
      containers:
        - name: emptyseat
          args: [worker, --game, "tarot", --level, "master"]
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
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: worker-tarot-master
  labels: {app.kubernetes.io/component: worker}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: worker-tarot-master}
  minReplicas: 2
  maxReplicas: 20
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: {type: AverageValue, averageValue: 500m}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: worker-tarot-master
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: {app.kubernetes.io/instance: worker-tarot-master}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: worker-tarot-rated
  labels: {app.kubernetes.io/component: worker}
spec:
  selector:
    matchLabels: {app.kubernetes.io/instance: worker-tarot-rated}
  template:
    metadata:
      labels: {app.kubernetes.io/component: worker, app.kubernetes.io/instance: worker-tarot-rated}
    spec:
      containers:
        - name: emptyseat
          args: [worker, --game, "tarot", --level, "rated"]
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
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: worker-tarot-rated
  labels: {app.kubernetes.io/component: worker}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: worker-tarot-rated}
  minReplicas: 2
  maxReplicas: 20
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: {type: AverageValue, averageValue: 500m}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: worker-tarot-rated
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: {app.kubernetes.io/instance: worker-tarot-rated}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: worker-thulla-easy
  labels: {app.kubernetes.io/component: worker}
spec:
  selector:
    matchLabels: {app.kubernetes.io/instance: worker-thulla-easy}
  template:
    metadata:
      labels: {app.kubernetes.io/component: worker, app.kubernetes.io/instance: worker-thulla-easy}
    spec:
      containers:
        - name: emptyseat
          args: [worker, --game, "thulla", --level, "easy"]
          env:
            - {name: EMPTYSEAT_NATS_USER, value: worker-thulla}
            - name: EMPTYSEAT_NATS_PASSWORD
              valueFrom:
                secretKeyRef: {name: nats-passwords, key: NATS_PASSWORD_WORKER_THULLA}
          resources:
            requests: {cpu: 50m, memory: 80Mi}
            # One search thread, as the limit is rounded down, and room for the event loop.
            limits: {cpu: 1500m, memory: 256Mi}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: worker-thulla-easy
  labels: {app.kubernetes.io/component: worker}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: worker-thulla-easy}
  minReplicas: 2
  maxReplicas: 6
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: {type: AverageValue, averageValue: 500m}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: worker-thulla-easy
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: {app.kubernetes.io/instance: worker-thulla-easy}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: worker-thulla-medium
  labels: {app.kubernetes.io/component: worker}
spec:
  selector:
    matchLabels: {app.kubernetes.io/instance: worker-thulla-medium}
  template:
    metadata:
      labels: {app.kubernetes.io/component: worker, app.kubernetes.io/instance: worker-thulla-medium}
    spec:
      containers:
        - name: emptyseat
          args: [worker, --game, "thulla", --level, "medium"]
          env:
            - {name: EMPTYSEAT_NATS_USER, value: worker-thulla}
            - name: EMPTYSEAT_NATS_PASSWORD
              valueFrom:
                secretKeyRef: {name: nats-passwords, key: NATS_PASSWORD_WORKER_THULLA}
          resources:
            requests: {cpu: 50m, memory: 80Mi}
            # One search thread, as the limit is rounded down, and room for the event loop.
            limits: {cpu: 1500m, memory: 256Mi}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: worker-thulla-medium
  labels: {app.kubernetes.io/component: worker}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: worker-thulla-medium}
  minReplicas: 2
  maxReplicas: 6
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: {type: AverageValue, averageValue: 500m}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: worker-thulla-medium
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: {app.kubernetes.io/instance: worker-thulla-medium}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: worker-thulla-hard
  labels: {app.kubernetes.io/component: worker}
spec:
  selector:
    matchLabels: {app.kubernetes.io/instance: worker-thulla-hard}
  template:
    metadata:
      labels: {app.kubernetes.io/component: worker, app.kubernetes.io/instance: worker-thulla-hard}
    spec:
      containers:
        - name: emptyseat
          args: [worker, --game, "thulla", --level, "hard"]
          env:
            - {name: EMPTYSEAT_NATS_USER, value: worker-thulla}
            - name: EMPTYSEAT_NATS_PASSWORD
              valueFrom:
                secretKeyRef: {name: nats-passwords, key: NATS_PASSWORD_WORKER_THULLA}
          resources:
            requests: {cpu: 50m, memory: 80Mi}
            # One search thread, as the limit is rounded down, and room for the event loop.
            limits: {cpu: 1500m, memory: 256Mi}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: worker-thulla-hard
  labels: {app.kubernetes.io/component: worker}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: worker-thulla-hard}
  minReplicas: 2
  maxReplicas: 6
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: {type: AverageValue, averageValue: 500m}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: worker-thulla-hard
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: {app.kubernetes.io/instance: worker-thulla-hard}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: worker-thulla-expert
  labels: {app.kubernetes.io/component: worker}
spec:
  selector:
    matchLabels: {app.kubernetes.io/instance: worker-thulla-expert}
  template:
    metadata:
      labels: {app.kubernetes.io/component: worker, app.kubernetes.io/instance: worker-thulla-expert}
    spec:
      containers:
        - name: emptyseat
          args: [worker, --game, "thulla", --level, "expert"]
          env:
            - {name: EMPTYSEAT_NATS_USER, value: worker-thulla}
            - name: EMPTYSEAT_NATS_PASSWORD
              valueFrom:
                secretKeyRef: {name: nats-passwords, key: NATS_PASSWORD_WORKER_THULLA}
          resources:
            requests: {cpu: 250m, memory: 80Mi}
            # One search thread, as the limit is rounded down, and room for the event loop.
            limits: {cpu: 1500m, memory: 256Mi}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: worker-thulla-expert
  labels: {app.kubernetes.io/component: worker}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: worker-thulla-expert}
  minReplicas: 2
  maxReplicas: 20
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: {type: AverageValue, averageValue: 500m}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: worker-thulla-expert
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: {app.kubernetes.io/instance: worker-thulla-expert}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: worker-thulla-master
  labels: {app.kubernetes.io/component: worker}
spec:
  selector:
    matchLabels: {app.kubernetes.io/instance: worker-thulla-master}
  template:
    metadata:
      labels: {app.kubernetes.io/component: worker, app.kubernetes.io/instance: worker-thulla-master}
    spec:
      containers:
        - name: emptyseat
          args: [worker, --game, "thulla", --level, "master"]
          env:
            - {name: EMPTYSEAT_NATS_USER, value: worker-thulla}
            - name: EMPTYSEAT_NATS_PASSWORD
              valueFrom:
                secretKeyRef: {name: nats-passwords, key: NATS_PASSWORD_WORKER_THULLA}
          resources:
            requests: {cpu: 250m, memory: 80Mi}
            # One search thread, as the limit is rounded down, and room for the event loop.
            limits: {cpu: 1500m, memory: 256Mi}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: worker-thulla-master
  labels: {app.kubernetes.io/component: worker}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: worker-thulla-master}
  minReplicas: 2
  maxReplicas: 20
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: {type: AverageValue, averageValue: 500m}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: worker-thulla-master
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: {app.kubernetes.io/instance: worker-thulla-master}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: worker-thulla-rated
  labels: {app.kubernetes.io/component: worker}
spec:
  selector:
    matchLabels: {app.kubernetes.io/instance: worker-thulla-rated}
  template:
    metadata:
      labels: {app.kubernetes.io/component: worker, app.kubernetes.io/instance: worker-thulla-rated}
    spec:
      containers:
        - name: emptyseat
          args: [worker, --game, "thulla", --level, "rated"]
          env:
            - {name: EMPTYSEAT_NATS_USER, value: worker-thulla}
            - name: EMPTYSEAT_NATS_PASSWORD
              valueFrom:
                secretKeyRef: {name: nats-passwords, key: NATS_PASSWORD_WORKER_THULLA}
          resources:
            requests: {cpu: 250m, memory: 80Mi}
            # One search thread, as the limit is rounded down, and room for the event loop.
            limits: {cpu: 1500m, memory: 256Mi}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: worker-thulla-rated
  labels: {app.kubernetes.io/component: worker}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: worker-thulla-rated}
  minReplicas: 2
  maxReplicas: 20
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: {type: AverageValue, averageValue: 500m}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: worker-thulla-rated
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: {app.kubernetes.io/instance: worker-thulla-rated}
