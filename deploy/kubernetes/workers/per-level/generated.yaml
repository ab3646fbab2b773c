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
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: worker-gin-rummy-random
  labels: {app.kubernetes.io/component: worker}
spec:
  selector:
    matchLabels: {app.kubernetes.io/instance: worker-gin-rummy-random}
  template:
    metadata:
      labels: {app.kubernetes.io/component: worker, app.kubernetes.io/instance: worker-gin-rummy-random}
    spec:
      containers:
        - name: emptyseat
          args: [worker, --game, "gin-rummy", --level, "random"]
          env:
            - {name: EMPTYSEAT_NATS_USER, value: worker-gin-rummy}
            - name: EMPTYSEAT_NATS_PASSWORD
              valueFrom:
                secretKeyRef: {name: nats-passwords, key: NATS_PASSWORD_WORKER_GIN_RUMMY}
          resources:
            requests: {cpu: 50m, memory: 80Mi}
            # One search thread, as the limit is rounded down, and room for the event loop.
            limits: {cpu: 1500m, memory: 256Mi}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: worker-gin-rummy-random
  labels: {app.kubernetes.io/component: worker}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: worker-gin-rummy-random}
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
  name: worker-gin-rummy-random
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: {app.kubernetes.io/instance: worker-gin-rummy-random}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: worker-gin-rummy-easy
  labels: {app.kubernetes.io/component: worker}
spec:
  selector:
    matchLabels: {app.kubernetes.io/instance: worker-gin-rummy-easy}
  template:
    metadata:
      labels: {app.kubernetes.io/component: worker, app.kubernetes.io/instance: worker-gin-rummy-easy}
    spec:
      containers:
        - name: emptyseat
          args: [worker, --game, "gin-rummy", --level, "easy"]
          env:
            - {name: EMPTYSEAT_NATS_USER, value: worker-gin-rummy}
            - name: EMPTYSEAT_NATS_PASSWORD
              valueFrom:
                secretKeyRef: {name: nats-passwords, key: NATS_PASSWORD_WORKER_GIN_RUMMY}
          resources:
            requests: {cpu: 250m, memory: 80Mi}
            # One search thread, as the limit is rounded down, and room for the event loop.
            limits: {cpu: 1500m, memory: 256Mi}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: worker-gin-rummy-easy
  labels: {app.kubernetes.io/component: worker}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: worker-gin-rummy-easy}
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
  name: worker-gin-rummy-easy
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: {app.kubernetes.io/instance: worker-gin-rummy-easy}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: worker-gin-rummy-medium
  labels: {app.kubernetes.io/component: worker}
spec:
  selector:
    matchLabels: {app.kubernetes.io/instance: worker-gin-rummy-medium}
  template:
    metadata:
      labels: {app.kubernetes.io/component: worker, app.kubernetes.io/instance: worker-gin-rummy-medium}
    spec:
      containers:
        - name: emptyseat
          args: [worker, --game, "gin-rummy", --level, "medium"]
          env:
            - {name: EMPTYSEAT_NATS_USER, value: worker-gin-rummy}
            - name: EMPTYSEAT_NATS_PASSWORD
              valueFrom:
                secretKeyRef: {name: nats-passwords, key: NATS_PASSWORD_WORKER_GIN_RUMMY}
          resources:
            requests: {cpu: 250m, memory: 80Mi}
            # One search thread, as the limit is rounded down, and room for the event loop.
            limits: {cpu: 1500m, memory: 256Mi}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: worker-gin-rummy-medium
  labels: {app.kubernetes.io/component: worker}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: worker-gin-rummy-medium}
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
  name: worker-gin-rummy-medium
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: {app.kubernetes.io/instance: worker-gin-rummy-medium}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: worker-gin-rummy-hard
  labels: {app.kubernetes.io/component: worker}
spec:
  selector:
    matchLabels: {app.kubernetes.io/instance: worker-gin-rummy-hard}
  template:
    metadata:
      labels: {app.kubernetes.io/component: worker, app.kubernetes.io/instance: worker-gin-rummy-hard}
    spec:
      containers:
        - name: emptyseat
          args: [worker, --game, "gin-rummy", --level, "hard"]
          env:
            - {name: EMPTYSEAT_NATS_USER, value: worker-gin-rummy}
            - name: EMPTYSEAT_NATS_PASSWORD
              valueFrom:
                secretKeyRef: {name: nats-passwords, key: NATS_PASSWORD_WORKER_GIN_RUMMY}
          resources:
            requests: {cpu: 250m, memory: 80Mi}
            # One search thread, as the limit is rounded down, and room for the event loop.
            limits: {cpu: 1500m, memory: 256Mi}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: worker-gin-rummy-hard
  labels: {app.kubernetes.io/component: worker}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: worker-gin-rummy-hard}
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
  name: worker-gin-rummy-hard
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: {app.kubernetes.io/instance: worker-gin-rummy-hard}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: worker-gin-rummy-expert
  labels: {app.kubernetes.io/component: worker}
spec:
  selector:
    matchLabels: {app.kubernetes.io/instance: worker-gin-rummy-expert}
  template:
    metadata:
      labels: {app.kubernetes.io/component: worker, app.kubernetes.io/instance: worker-gin-rummy-expert}
    spec:
      containers:
        - name: emptyseat
          args: [worker, --game, "gin-rummy", --level, "expert"]
          env:
            - {name: EMPTYSEAT_NATS_USER, value: worker-gin-rummy}
            - name: EMPTYSEAT_NATS_PASSWORD
              valueFrom:
                secretKeyRef: {name: nats-passwords, key: NATS_PASSWORD_WORKER_GIN_RUMMY}
          resources:
            requests: {cpu: 250m, memory: 80Mi}
            # One search thread, as the limit is rounded down, and room for the event loop.
            limits: {cpu: 1500m, memory: 256Mi}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: worker-gin-rummy-expert
  labels: {app.kubernetes.io/component: worker}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: worker-gin-rummy-expert}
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
  name: worker-gin-rummy-expert
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: {app.kubernetes.io/instance: worker-gin-rummy-expert}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: worker-hearts-random
  labels: {app.kubernetes.io/component: worker}
spec:
  selector:
    matchLabels: {app.kubernetes.io/instance: worker-hearts-random}
  template:
    metadata:
      labels: {app.kubernetes.io/component: worker, app.kubernetes.io/instance: worker-hearts-random}
    spec:
      containers:
        - name: emptyseat
          args: [worker, --game, "hearts", --level, "random"]
          env:
            - {name: EMPTYSEAT_NATS_USER, value: worker-hearts}
            - name: EMPTYSEAT_NATS_PASSWORD
              valueFrom:
                secretKeyRef: {name: nats-passwords, key: NATS_PASSWORD_WORKER_HEARTS}
          resources:
            requests: {cpu: 50m, memory: 80Mi}
            # One search thread, as the limit is rounded down, and room for the event loop.
            limits: {cpu: 1500m, memory: 256Mi}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: worker-hearts-random
  labels: {app.kubernetes.io/component: worker}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: worker-hearts-random}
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
  name: worker-hearts-random
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: {app.kubernetes.io/instance: worker-hearts-random}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: worker-hearts-easy
  labels: {app.kubernetes.io/component: worker}
spec:
  selector:
    matchLabels: {app.kubernetes.io/instance: worker-hearts-easy}
  template:
    metadata:
      labels: {app.kubernetes.io/component: worker, app.kubernetes.io/instance: worker-hearts-easy}
    spec:
      containers:
        - name: emptyseat
          args: [worker, --game, "hearts", --level, "easy"]
          env:
            - {name: EMPTYSEAT_NATS_USER, value: worker-hearts}
            - name: EMPTYSEAT_NATS_PASSWORD
              valueFrom:
                secretKeyRef: {name: nats-passwords, key: NATS_PASSWORD_WORKER_HEARTS}
          resources:
            requests: {cpu: 250m, memory: 80Mi}
            # One search thread, as the limit is rounded down, and room for the event loop.
            limits: {cpu: 1500m, memory: 256Mi}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: worker-hearts-easy
  labels: {app.kubernetes.io/component: worker}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: worker-hearts-easy}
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
  name: worker-hearts-easy
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: {app.kubernetes.io/instance: worker-hearts-easy}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: worker-hearts-medium
  labels: {app.kubernetes.io/component: worker}
spec:
  selector:
    matchLabels: {app.kubernetes.io/instance: worker-hearts-medium}
  template:
    metadata:
      labels: {app.kubernetes.io/component: worker, app.kubernetes.io/instance: worker-hearts-medium}
    spec:
      containers:
        - name: emptyseat
          args: [worker, --game, "hearts", --level, "medium"]
          env:
            - {name: EMPTYSEAT_NATS_USER, value: worker-hearts}
            - name: EMPTYSEAT_NATS_PASSWORD
              valueFrom:
                secretKeyRef: {name: nats-passwords, key: NATS_PASSWORD_WORKER_HEARTS}
          resources:
            requests: {cpu: 250m, memory: 80Mi}
            # One search thread, as the limit is rounded down, and room for the event loop.
            limits: {cpu: 1500m, memory: 256Mi}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: worker-hearts-medium
  labels: {app.kubernetes.io/component: worker}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: worker-hearts-medium}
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
  name: worker-hearts-medium
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: {app.kubernetes.io/instance: worker-hearts-medium}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: worker-hearts-hard
  labels: {app.kubernetes.io/component: worker}
spec:
  selector:
    matchLabels: {app.kubernetes.io/instance: worker-hearts-hard}
  template:
    metadata:
      labels: {app.kubernetes.io/component: worker, app.kubernetes.io/instance: worker-hearts-hard}
    spec:
      containers:
        - name: emptyseat
          args: [worker, --game, "hearts", --level, "hard"]
          env:
            - {name: EMPTYSEAT_NATS_USER, value: worker-hearts}
            - name: EMPTYSEAT_NATS_PASSWORD
              valueFrom:
                secretKeyRef: {name: nats-passwords, key: NATS_PASSWORD_WORKER_HEARTS}
          resources:
            requests: {cpu: 250m, memory: 80Mi}
            # One search thread, as the limit is rounded down, and room for the event loop.
            limits: {cpu: 1500m, memory: 256Mi}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: worker-hearts-hard
  labels: {app.kubernetes.io/component: worker}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: worker-hearts-hard}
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
  name: worker-hearts-hard
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: {app.kubernetes.io/instance: worker-hearts-hard}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: worker-hearts-expert
  labels: {app.kubernetes.io/component: worker}
spec:
  selector:
    matchLabels: {app.kubernetes.io/instance: worker-hearts-expert}
  template:
    metadata:
      labels: {app.kubernetes.io/component: worker, app.kubernetes.io/instance: worker-hearts-expert}
    spec:
      containers:
        - name: emptyseat
          args: [worker, --game, "hearts", --level, "expert"]
          env:
            - {name: EMPTYSEAT_NATS_USER, value: worker-hearts}
            - name: EMPTYSEAT_NATS_PASSWORD
              valueFrom:
                secretKeyRef: {name: nats-passwords, key: NATS_PASSWORD_WORKER_HEARTS}
          resources:
            requests: {cpu: 250m, memory: 80Mi}
            # One search thread, as the limit is rounded down, and room for the event loop.
            limits: {cpu: 1500m, memory: 256Mi}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: worker-hearts-expert
  labels: {app.kubernetes.io/component: worker}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: worker-hearts-expert}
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
  name: worker-hearts-expert
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: {app.kubernetes.io/instance: worker-hearts-expert}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: worker-ludo-random
  labels: {app.kubernetes.io/component: worker}
spec:
  selector:
    matchLabels: {app.kubernetes.io/instance: worker-ludo-random}
  template:
    metadata:
      labels: {app.kubernetes.io/component: worker, app.kubernetes.io/instance: worker-ludo-random}
    spec:
      containers:
        - name: emptyseat
          args: [worker, --game, "ludo", --level, "random"]
          env:
            - {name: EMPTYSEAT_NATS_USER, value: worker-ludo}
            - name: EMPTYSEAT_NATS_PASSWORD
              valueFrom:
                secretKeyRef: {name: nats-passwords, key: NATS_PASSWORD_WORKER_LUDO}
          resources:
            requests: {cpu: 50m, memory: 80Mi}
            # One search thread, as the limit is rounded down, and room for the event loop.
            limits: {cpu: 1500m, memory: 256Mi}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: worker-ludo-random
  labels: {app.kubernetes.io/component: worker}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: worker-ludo-random}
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
  name: worker-ludo-random
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: {app.kubernetes.io/instance: worker-ludo-random}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: worker-ludo-easy
  labels: {app.kubernetes.io/component: worker}
spec:
  selector:
    matchLabels: {app.kubernetes.io/instance: worker-ludo-easy}
  template:
    metadata:
      labels: {app.kubernetes.io/component: worker, app.kubernetes.io/instance: worker-ludo-easy}
    spec:
      containers:
        - name: emptyseat
          args: [worker, --game, "ludo", --level, "easy"]
          env:
            - {name: EMPTYSEAT_NATS_USER, value: worker-ludo}
            - name: EMPTYSEAT_NATS_PASSWORD
              valueFrom:
                secretKeyRef: {name: nats-passwords, key: NATS_PASSWORD_WORKER_LUDO}
          resources:
            requests: {cpu: 250m, memory: 80Mi}
            # One search thread, as the limit is rounded down, and room for the event loop.
            limits: {cpu: 1500m, memory: 256Mi}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: worker-ludo-easy
  labels: {app.kubernetes.io/component: worker}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: worker-ludo-easy}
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
  name: worker-ludo-easy
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: {app.kubernetes.io/instance: worker-ludo-easy}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: worker-ludo-medium
  labels: {app.kubernetes.io/component: worker}
spec:
  selector:
    matchLabels: {app.kubernetes.io/instance: worker-ludo-medium}
  template:
    metadata:
      labels: {app.kubernetes.io/component: worker, app.kubernetes.io/instance: worker-ludo-medium}
    spec:
      containers:
        - name: emptyseat
          args: [worker, --game, "ludo", --level, "medium"]
          env:
            - {name: EMPTYSEAT_NATS_USER, value: worker-ludo}
            - name: EMPTYSEAT_NATS_PASSWORD
              valueFrom:
                secretKeyRef: {name: nats-passwords, key: NATS_PASSWORD_WORKER_LUDO}
          resources:
            requests: {cpu: 250m, memory: 80Mi}
            # One search thread, as the limit is rounded down, and room for the event loop.
            limits: {cpu: 1500m, memory: 256Mi}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: worker-ludo-medium
  labels: {app.kubernetes.io/component: worker}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: worker-ludo-medium}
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
  name: worker-ludo-medium
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: {app.kubernetes.io/instance: worker-ludo-medium}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: worker-ludo-hard
  labels: {app.kubernetes.io/component: worker}
spec:
  selector:
    matchLabels: {app.kubernetes.io/instance: worker-ludo-hard}
  template:
    metadata:
      labels: {app.kubernetes.io/component: worker, app.kubernetes.io/instance: worker-ludo-hard}
    spec:
      containers:
        - name: emptyseat
          args: [worker, --game, "ludo", --level, "hard"]
          env:
            - {name: EMPTYSEAT_NATS_USER, value: worker-ludo}
            - name: EMPTYSEAT_NATS_PASSWORD
              valueFrom:
                secretKeyRef: {name: nats-passwords, key: NATS_PASSWORD_WORKER_LUDO}
          resources:
            requests: {cpu: 250m, memory: 80Mi}
            # One search thread, as the limit is rounded down, and room for the event loop.
            limits: {cpu: 1500m, memory: 256Mi}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: worker-ludo-hard
  labels: {app.kubernetes.io/component: worker}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: worker-ludo-hard}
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
  name: worker-ludo-hard
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: {app.kubernetes.io/instance: worker-ludo-hard}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: worker-ludo-expert
  labels: {app.kubernetes.io/component: worker}
spec:
  selector:
    matchLabels: {app.kubernetes.io/instance: worker-ludo-expert}
  template:
    metadata:
      labels: {app.kubernetes.io/component: worker, app.kubernetes.io/instance: worker-ludo-expert}
    spec:
      containers:
        - name: emptyseat
          args: [worker, --game, "ludo", --level, "expert"]
          env:
            - {name: EMPTYSEAT_NATS_USER, value: worker-ludo}
            - name: EMPTYSEAT_NATS_PASSWORD
              valueFrom:
                secretKeyRef: {name: nats-passwords, key: NATS_PASSWORD_WORKER_LUDO}
          resources:
            requests: {cpu: 250m, memory: 80Mi}
            # One search thread, as the limit is rounded down, and room for the event loop.
            limits: {cpu: 1500m, memory: 256Mi}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: worker-ludo-expert
  labels: {app.kubernetes.io/component: worker}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: worker-ludo-expert}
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
  name: worker-ludo-expert
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: {app.kubernetes.io/instance: worker-ludo-expert}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: worker-spades-random
  labels: {app.kubernetes.io/component: worker}
spec:
  selector:
    matchLabels: {app.kubernetes.io/instance: worker-spades-random}
  template:
    metadata:
      labels: {app.kubernetes.io/component: worker, app.kubernetes.io/instance: worker-spades-random}
    spec:
      containers:
        - name: emptyseat
          args: [worker, --game, "spades", --level, "random"]
          env:
            - {name: EMPTYSEAT_NATS_USER, value: worker-spades}
            - name: EMPTYSEAT_NATS_PASSWORD
              valueFrom:
                secretKeyRef: {name: nats-passwords, key: NATS_PASSWORD_WORKER_SPADES}
          resources:
            requests: {cpu: 50m, memory: 80Mi}
            # One search thread, as the limit is rounded down, and room for the event loop.
            limits: {cpu: 1500m, memory: 256Mi}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: worker-spades-random
  labels: {app.kubernetes.io/component: worker}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: worker-spades-random}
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
  name: worker-spades-random
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: {app.kubernetes.io/instance: worker-spades-random}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: worker-spades-easy
  labels: {app.kubernetes.io/component: worker}
spec:
  selector:
    matchLabels: {app.kubernetes.io/instance: worker-spades-easy}
  template:
    metadata:
      labels: {app.kubernetes.io/component: worker, app.kubernetes.io/instance: worker-spades-easy}
    spec:
      containers:
        - name: emptyseat
          args: [worker, --game, "spades", --level, "easy"]
          env:
            - {name: EMPTYSEAT_NATS_USER, value: worker-spades}
            - name: EMPTYSEAT_NATS_PASSWORD
              valueFrom:
                secretKeyRef: {name: nats-passwords, key: NATS_PASSWORD_WORKER_SPADES}
          resources:
            requests: {cpu: 250m, memory: 80Mi}
            # One search thread, as the limit is rounded down, and room for the event loop.
            limits: {cpu: 1500m, memory: 256Mi}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: worker-spades-easy
  labels: {app.kubernetes.io/component: worker}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: worker-spades-easy}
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
  name: worker-spades-easy
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: {app.kubernetes.io/instance: worker-spades-easy}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: worker-spades-medium
  labels: {app.kubernetes.io/component: worker}
spec:
  selector:
    matchLabels: {app.kubernetes.io/instance: worker-spades-medium}
  template:
    metadata:
      labels: {app.kubernetes.io/component: worker, app.kubernetes.io/instance: worker-spades-medium}
    spec:
      containers:
        - name: emptyseat
          args: [worker, --game, "spades", --level, "medium"]
          env:
            - {name: EMPTYSEAT_NATS_USER, value: worker-spades}
            - name: EMPTYSEAT_NATS_PASSWORD
              valueFrom:
                secretKeyRef: {name: nats-passwords, key: NATS_PASSWORD_WORKER_SPADES}
          resources:
            requests: {cpu: 250m, memory: 80Mi}
            # One search thread, as the limit is rounded down, and room for the event loop.
            limits: {cpu: 1500m, memory: 256Mi}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: worker-spades-medium
  labels: {app.kubernetes.io/component: worker}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: worker-spades-medium}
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
  name: worker-spades-medium
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: {app.kubernetes.io/instance: worker-spades-medium}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: worker-spades-hard
  labels: {app.kubernetes.io/component: worker}
spec:
  selector:
    matchLabels: {app.kubernetes.io/instance: worker-spades-hard}
  template:
    metadata:
      labels: {app.kubernetes.io/component: worker, app.kubernetes.io/instance: worker-spades-hard}
    spec:
      containers:
        - name: emptyseat
          args: [worker, --game, "spades", --level, "hard"]
          env:
            - {name: EMPTYSEAT_NATS_USER, value: worker-spades}
            - name: EMPTYSEAT_NATS_PASSWORD
              valueFrom:
                secretKeyRef: {name: nats-passwords, key: NATS_PASSWORD_WORKER_SPADES}
          resources:
            requests: {cpu: 250m, memory: 80Mi}
            # One search thread, as the limit is rounded down, and room for the event loop.
            limits: {cpu: 1500m, memory: 256Mi}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: worker-spades-hard
  labels: {app.kubernetes.io/component: worker}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: worker-spades-hard}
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
  name: worker-spades-hard
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: {app.kubernetes.io/instance: worker-spades-hard}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: worker-spades-expert
  labels: {app.kubernetes.io/component: worker}
spec:
  selector:
    matchLabels: {app.kubernetes.io/instance: worker-spades-expert}
  template:
    metadata:
      labels: {app.kubernetes.io/component: worker, app.kubernetes.io/instance: worker-spades-expert}
    spec:
      containers:
        - name: emptyseat
          args: [worker, --game, "spades", --level, "expert"]
          env:
            - {name: EMPTYSEAT_NATS_USER, value: worker-spades}
            - name: EMPTYSEAT_NATS_PASSWORD
              valueFrom:
                secretKeyRef: {name: nats-passwords, key: NATS_PASSWORD_WORKER_SPADES}
          resources:
            requests: {cpu: 250m, memory: 80Mi}
            # One search thread, as the limit is rounded down, and room for the event loop.
            limits: {cpu: 1500m, memory: 256Mi}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: worker-spades-expert
  labels: {app.kubernetes.io/component: worker}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: worker-spades-expert}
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
  name: worker-spades-expert
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: {app.kubernetes.io/instance: worker-spades-expert}
