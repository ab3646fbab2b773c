# A default storage class of folders in the guest, for NATS and PostgreSQL.
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata:
  name: local
  annotations: {storageclass.kubernetes.io/is-default-class: "true"}
provisioner: kubernetes.io/no-provisioner
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: local-0}
spec:
  storageClassName: local
  accessModes: [ReadWriteOnce]
  capacity: {storage: 20Gi}
  local: {path: /volumes/0}
  nodeAffinity:
    required:
      nodeSelectorTerms: [matchExpressions: [{key: kubernetes.io/hostname, operator: Exists}]]
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: local-1}
spec:
  storageClassName: local
  accessModes: [ReadWriteOnce]
  capacity: {storage: 20Gi}
  local: {path: /volumes/1}
  nodeAffinity:
    required:
      nodeSelectorTerms: [matchExpressions: [{key: kubernetes.io/hostname, operator: Exists}]]
