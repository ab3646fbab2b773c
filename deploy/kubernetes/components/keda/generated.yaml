# Made by `make deploy-files`, from the *.template.yaml files. Don't edit it.
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata:
  name: worker-carrom-easy
spec:
  scaleTargetRef: {name: worker-carrom-easy}
  minReplicaCount: 2
  maxReplicaCount: 20
  triggers:
    - type: prometheus
      metricType: AverageValue
      metadata:
        query: level:emptyseat_worker_demand:rate2m{namespace="$(NAMESPACE)",game="carrom",level="easy"}
        threshold: "0.5"
---
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata:
  name: worker-carrom-medium
spec:
  scaleTargetRef: {name: worker-carrom-medium}
  minReplicaCount: 2
  maxReplicaCount: 20
  triggers:
    - type: prometheus
      metricType: AverageValue
      metadata:
        query: level:emptyseat_worker_demand:rate2m{namespace="$(NAMESPACE)",game="carrom",level="medium"}
        threshold: "0.5"
---
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata:
  name: worker-carrom-hard
spec:
  scaleTargetRef: {name: worker-carrom-hard}
  minReplicaCount: 2
  maxReplicaCount: 20
  triggers:
    - type: prometheus
      metricType: AverageValue
      metadata:
        query: level:emptyseat_worker_demand:rate2m{namespace="$(NAMESPACE)",game="carrom",level="hard"}
        threshold: "0.5"
---
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata:
  name: worker-carrom-expert
spec:
  scaleTargetRef: {name: worker-carrom-expert}
  minReplicaCount: 2
  maxReplicaCount: 20
  triggers:
    - type: prometheus
      metricType: AverageValue
      metadata:
        query: level:emptyseat_worker_demand:rate2m{namespace="$(NAMESPACE)",game="carrom",level="expert"}
        threshold: "0.5"
---
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata:
  name: worker-carrom-master
spec:
  scaleTargetRef: {name: worker-carrom-master}
  minReplicaCount: 2
  maxReplicaCount: 20
  triggers:
    - type: prometheus
      metricType: AverageValue
      metadata:
        query: level:emptyseat_worker_demand:rate2m{namespace="$(NAMESPACE)",game="carrom",level="master"}
        threshold: "0.5"
---
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata:
  name: worker-carrom-rated
spec:
  scaleTargetRef: {name: worker-carrom-rated}
  minReplicaCount: 2
  maxReplicaCount: 20
  triggers:
    - type: prometheus
      metricType: AverageValue
      metadata:
        query: level:emptyseat_worker_demand:rate2m{namespace="$(NAMESPACE)",game="carrom",level="rated"}
        threshold: "0.5"
---
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata:
  name: worker-euchre-easy
spec:
  scaleTargetRef: {name: worker-euchre-easy}
  minReplicaCount: 2
  maxReplicaCount: 6
  triggers:
    - type: prometheus
      metricType: AverageValue
      metadata:
        query: level:emptyseat_worker_demand:rate2m{namespace="$(NAMESPACE)",game="euchre",level="easy"}
        threshold: "0.25"
---
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata:
  name: worker-euchre-medium
spec:
  scaleTargetRef: {name: worker-euchre-medium}
  minReplicaCount: 2
  maxReplicaCount: 6
  triggers:
    - type: prometheus
      metricType: AverageValue
      metadata:
        query: level:emptyseat_worker_demand:rate2m{namespace="$(NAMESPACE)",game="euchre",level="medium"}
        threshold: "0.25"
---
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata:
  name: worker-euchre-hard
spec:
  scaleTargetRef: {name: worker-euchre-hard}
  minReplicaCount: 2
  maxReplicaCount: 6
  triggers:
    - type: prometheus
      metricType: AverageValue
      metadata:
        query: level:emptyseat_worker_demand:rate2m{namespace="$(NAMESPACE)",game="euchre",level="hard"}
        threshold: "0.25"
---
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata:
  name: worker-euchre-expert
spec:
  scaleTargetRef: {name: worker-euchre-expert}
  minReplicaCount: 2
  maxReplicaCount: 20
  triggers:
    - type: prometheus
      metricType: AverageValue
      metadata:
        query: level:emptyseat_worker_demand:rate2m{namespace="$(NAMESPACE)",game="euchre",level="expert"}
        threshold: "0.5"
---
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata:
  name: worker-euchre-master
spec:
  scaleTargetRef: {name: worker-euchre-master}
  minReplicaCount: 2
  maxReplicaCount: 20
  triggers:
    - type: prometheus
      metricType: AverageValue
      metadata:
        query: level:emptyseat_worker_demand:rate2m{namespace="$(NAMESPACE)",game="euchre",level="master"}
        threshold: "0.5"
---
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata:
  name: worker-euchre-rated
spec:
  scaleTargetRef: {name: worker-euchre-rated}
  minReplicaCount: 2
  maxReplicaCount: 20
  triggers:
    - type: prometheus
      metricType: AverageValue
      metadata:
        query: level:emptyseat_worker_demand:rate2m{namespace="$(NAMESPACE)",game="euchre",level="rated"}
        threshold: "0.5"
---
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata:
  name: worker-tarot-easy
spec:
  scaleTargetRef: {name: worker-tarot-easy}
  minReplicaCount: 2
  maxReplicaCount: 6
  triggers:
    - type: prometheus
      metricType: AverageValue
      metadata:
        query: level:emptyseat_worker_demand:rate2m{namespace="$(NAMESPACE)",game="tarot",level="easy"}
        threshold: "0.25"
---
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata:
  name: worker-tarot-medium
spec:
  scaleTargetRef: {name: worker-tarot-medium}
  minReplicaCount: 2
  maxReplicaCount: 6
  triggers:
    - type: prometheus
      metricType: AverageValue
      metadata:
        query: level:emptyseat_worker_demand:rate2m{namespace="$(NAMESPACE)",game="tarot",level="medium"}
        threshold: "0.25"
---
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata:
  name: worker-tarot-hard
spec:
  scaleTargetRef: {name: worker-tarot-hard}
  minReplicaCount: 2
  maxReplicaCount: 6
  triggers:
    - type: prometheus
      metricType: AverageValue
      metadata:
        query: level:emptyseat_worker_demand:rate2m{namespace="$(NAMESPACE)",game="tarot",level="hard"}
        threshold: "0.25"
---
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata:
  name: worker-tarot-expert
spec:
  scaleTargetRef: {name: worker-tarot-expert}
  minReplicaCount: 2
  maxReplicaCount: 20
  triggers:
    - type: prometheus
      metricType: AverageValue
      metadata:
        query: level:emptyseat_worker_demand:rate2m{namespace="$(NAMESPACE)",game="tarot",level="expert"}
        threshold: "0.5"
---
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata:
  name: worker-tarot-master
spec:
  scaleTargetRef: {name: worker-tarot-master}
  minReplicaCount: 2
  maxReplicaCount: 20
  triggers:
    - type: prometheus
      metricType: AverageValue
      metadata:
        query: level:emptyseat_worker_demand:rate2m{namespace="$(NAMESPACE)",game="tarot",level="master"}
        threshold: "0.5"
---
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata:
  name: worker-tarot-rated
spec:
  scaleTargetRef: {name: worker-tarot-rated}
  minReplicaCount: 2
  maxReplicaCount: 20
  triggers:
    - type: prometheus
      metricType: AverageValue
      metadata:
        query: level:emptyseat_worker_demand:rate2m{namespace="$(NAMESPACE)",game="tarot",level="rated"}
        threshold: "0.5"
---
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata:
  name: worker-thulla-easy
spec:
  scaleTargetRef: {name: worker-thulla-easy}
  minReplicaCount: 2
  maxReplicaCount: 6
  triggers:
    - type: prometheus
      metricType: AverageValue
      metadata:
        query: level:emptyseat_worker_demand:rate2m{namespace="$(NAMESPACE)",game="thulla",level="easy"}
        threshold: "0.25"
---
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata:
  name: worker-thulla-medium
spec:
  scaleTargetRef: {name: worker-thulla-medium}
  minReplicaCount: 2
  maxReplicaCount: 6
  triggers:
    - type: prometheus
      metricType: AverageValue
      metadata:
        query: level:emptyseat_worker_demand:rate2m{namespace="$(NAMESPACE)",game="thulla",level="medium"}
        threshold: "0.25"
---
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata:
  name: worker-thulla-hard
spec:
  scaleTargetRef: {name: worker-thulla-hard}
  minReplicaCount: 2
  maxReplicaCount: 6
  triggers:
    - type: prometheus
      metricType: AverageValue
      metadata:
        query: level:emptyseat_worker_demand:rate2m{namespace="$(NAMESPACE)",game="thulla",level="hard"}
        threshold: "0.25"
---
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata:
  name: worker-thulla-expert
spec:
  scaleTargetRef: {name: worker-thulla-expert}
  minReplicaCount: 2
  maxReplicaCount: 20
  triggers:
    - type: prometheus
      metricType: AverageValue
      metadata:
        query: level:emptyseat_worker_demand:rate2m{namespace="$(NAMESPACE)",game="thulla",level="expert"}
        threshold: "0.5"
---
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata:
  name: worker-thulla-master
spec:
  scaleTargetRef: {name: worker-thulla-master}
  minReplicaCount: 2
  maxReplicaCount: 20
  triggers:
    - type: prometheus
      metricType: AverageValue
      metadata:
        query: level:emptyseat_worker_demand:rate2m{namespace="$(NAMESPACE)",game="thulla",level="master"}
        threshold: "0.5"
---
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata:
  name: worker-thulla-rated
spec:
  scaleTargetRef: {name: worker-thulla-rated}
  minReplicaCount: 2
  maxReplicaCount: 20
  triggers:
    - type: prometheus
      metricType: AverageValue
      metadata:
        query: level:emptyseat_worker_demand:rate2m{namespace="$(NAMESPACE)",game="thulla",level="rated"}
        threshold: "0.5"
