apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata:
  name: $name
spec:
  scaleTargetRef: {name: $name}
  minReplicaCount: $fewest
  maxReplicaCount: $most
  triggers:
    - type: prometheus
      metricType: AverageValue
      metadata:
        query: level:emptyseat_worker_demand:rate2m{namespace="$$(NAMESPACE)",game="$game",level="$level"}
        threshold: "$busy_share"
