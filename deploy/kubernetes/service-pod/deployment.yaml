apiVersion: apps/v1
kind: Deployment
metadata:
  name: any
  labels: {app.kubernetes.io/name: emptyseat}
spec:
  strategy:
    rollingUpdate: {maxSurge: 1, maxUnavailable: 0}
  template:
    metadata:
      labels: {app.kubernetes.io/name: emptyseat}
    spec:
      automountServiceAccountToken: false
      # Or a Service named emptyseat-gateway would set EMPTYSEAT_GATEWAY_PORT to a URL.
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        runAsGroup: 10001
        seccompProfile: {type: RuntimeDefault}
      # The template's hash narrows the selector to one revision of one Deployment.
      topologySpreadConstraints:
        - topologyKey: kubernetes.io/hostname
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: {app.kubernetes.io/name: emptyseat}
          matchLabelKeys: [pod-template-hash]
      containers:
        - name: emptyseat
          image: emptyseat
          envFrom:
            - configMapRef: {name: settings}
          ports:
            - {name: ops, containerPort: 9100}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          # /healthz asks nothing of NATS or the dealer, so their outages restart nobody.
          startupProbe:
            httpGet: {path: /healthz, port: ops}
            periodSeconds: 1
            failureThreshold: 60
          livenessProbe:
            httpGet: {path: /healthz, port: ops}
            periodSeconds: 10
            timeoutSeconds: 5
          readinessProbe:
            httpGet: {path: /readyz, port: ops}
            periodSeconds: 3
            timeoutSeconds: 3
