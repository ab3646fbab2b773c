apiVersion: kubelet.config.k8s.io/v1beta1
kind: KubeletConfiguration
clusterDNS: [10.0.2.15]
clusterDomain: cluster.local
# Only the API server may call it.
authentication:
  x509: {clientCAFile: authority.pem}
  webhook: {enabled: false}
authorization: {mode: AlwaysAllow}
# An image that is removed can't be pulled again, and measuring disks is slow under emulation.
imageGCHighThresholdPercent: 100
localStorageCapacityIsolation: false
runtimeRequestTimeout: 10m
