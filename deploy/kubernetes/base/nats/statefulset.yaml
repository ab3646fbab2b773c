apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: nats
spec:
  replicas: 3
  serviceName: nats-nodes
  # A node is healthy only once there is a leader, so the first can't wait to be.
  podManagementPolicy: Parallel
  selector:
    matchLabels: {app.kubernetes.io/name: nats}
  template:
    metadata:
      labels: {app.kubernetes.io/name: nats}
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      # Above lame_duck_duration, with time to close the store.
      terminationGracePeriodSeconds: 60
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        runAsGroup: 10001
        fsGroup: 10001
        fsGroupChangePolicy: OnRootMismatch
        seccompProfile: {type: RuntimeDefault}
      # Two on one machine would lose the quorum together.
      affinity:
        podAntiAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
            - topologyKey: kubernetes.io/hostname
              labelSelector:
                matchLabels: {app.kubernetes.io/name: nats}
      # Likewise in one zone. It is only a preference, since a cluster may have fewer, or none.
      topologySpreadConstraints:
        - topologyKey: topology.kubernetes.io/zone
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: {app.kubernetes.io/name: nats}
      containers:
        - name: nats
          image: nats:2.15.1-alpine
          command: [nats-server]
          args: [--config, /etc/nats/cluster.conf]
          envFrom:
            - secretRef: {name: nats-passwords}
          env:
            - name: NATS_NAME
              valueFrom:
                fieldRef: {fieldPath: metadata.name}
            - name: NATS_ROUTES
              value: >-
                ["nats://route:$(NATS_PASSWORD_ROUTES)@nats-0.nats-nodes:6222",
                "nats://route:$(NATS_PASSWORD_ROUTES)@nats-1.nats-nodes:6222",
                "nats://route:$(NATS_PASSWORD_ROUTES)@nats-2.nats-nodes:6222"]
            # Go's collector doesn't see the container's limit.
            - {name: GOMEMLIMIT, value: 800MiB}
            # Fewer collections save CPU, and the limit above still holds.
            - {name: GOGC, value: "200"}
          ports:
            - {name: client, containerPort: 4222}
            - {name: cluster, containerPort: 6222}
            - {name: monitor, containerPort: 8222}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          # Only the first waits for every stream to catch up, which paces a rolling update.
          startupProbe:
            httpGet: {path: /healthz, port: monitor}
            periodSeconds: 5
            timeoutSeconds: 5
            failureThreshold: 120
          readinessProbe:
            httpGet: {path: "/healthz?js-server-only=true", port: monitor}
            periodSeconds: 5
            timeoutSeconds: 5
          livenessProbe:
            httpGet: {path: "/healthz?js-enabled-only=true", port: monitor}
            periodSeconds: 30
            timeoutSeconds: 5
          lifecycle:
            preStop:
              exec:
                # Without the pause, SIGTERM can overtake the signal and stop the node abruptly.
                command: [sh, -c, nats-server --signal ldm=/var/run/nats/nats.pid && sleep 1]
          resources:
            requests: {cpu: 250m, memory: 256Mi}
            limits: {memory: 1Gi}
          volumeMounts:
            - {name: config, mountPath: /etc/nats, readOnly: true}
            - {name: pid, mountPath: /var/run/nats}
            - {name: data, mountPath: /data}
      volumes:
        - name: config
          configMap: {name: nats}
        - name: pid
          emptyDir: {}
  volumeClaimTemplates:
    - metadata:
        name: data
      spec:
        accessModes: [ReadWriteOnce]
        resources:
          # Kubernetes refuses a change here once it is applied. docs/deploy.md says how to grow it.
          requests: {storage: 20Gi}
