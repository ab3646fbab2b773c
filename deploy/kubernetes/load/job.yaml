apiVersion: batch/v1
kind: Job
metadata:
  name: load
spec:
  # A failed run is a result, not something to try again.
  backoffLimit: 0
  template:
    metadata:
      labels: {app.kubernetes.io/component: load}
    spec:
      restartPolicy: Never
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        runAsGroup: 10001
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: emptyseat
          image: emptyseat
          args: [load, --connect, "http://gateway:8080", --tables, $(TABLES), --seconds, $(SECONDS)]
          env:
            - {name: TABLES, value: "500"}
            - {name: SECONDS, value: "300"}
            - name: EMPTYSEAT_API_KEY
              valueFrom:
                secretKeyRef: {name: emptyseat, key: EMPTYSEAT_API_KEY}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          resources:
            requests: {cpu: 500m, memory: 256Mi}
            limits: {memory: 1Gi}
