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
---
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata:
  name: worker-gin-rummy-random
spec:
  scaleTargetRef: {name: worker-gin-rummy-random}
  minReplicaCount: 2
  maxReplicaCount: 6
  triggers:
    - type: prometheus
      metricType: AverageValue
      metadata:
        query: level:emptyseat_worker_demand:rate2m{namespace="$(NAMESPACE)",game="gin-rummy",level="random"}
        threshold: "0.25"
---
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata:
  name: worker-gin-rummy-easy
spec:
  scaleTargetRef: {name: worker-gin-rummy-easy}
  minReplicaCount: 2
  maxReplicaCount: 20
  triggers:
    - type: prometheus
      metricType: AverageValue
      metadata:
        query: level:emptyseat_worker_demand:rate2m{namespace="$(NAMESPACE)",game="gin-rummy",level="easy"}
        threshold: "0.5"
---
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata:
  name: worker-gin-rummy-medium
spec:
  scaleTargetRef: {name: worker-gin-rummy-medium}
  minReplicaCount: 2
  maxReplicaCount: 20
  triggers:
    - type: prometheus
      metricType: AverageValue
      metadata:
        query: level:emptyseat_worker_demand:rate2m{namespace="$(NAMESPACE)",game="gin-rummy",level="medium"}
        threshold: "0.5"
---
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata:
  name: worker-gin-rummy-hard
spec:
  scaleTargetRef: {name: worker-gin-rummy-hard}
  minReplicaCount: 2
  maxReplicaCount: 20
  triggers:
    - type: prometheus
      metricType: AverageValue
      metadata:
        query: level:emptyseat_worker_demand:rate2m{namespace="$(NAMESPACE)",game="gin-rummy",level="hard"}
        threshold: "0.5"
---
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata:
  name: worker-gin-rummy-expert
spec:
  scaleTargetRef: {name: worker-gin-rummy-expert}
  minReplicaCount: 2
  maxReplicaCount: 20
  triggers:
    - type: prometheus
      metricType: AverageValue
      metadata:
        query: level:emptyseat_worker_demand:rate2m{namespace="$(NAMESPACE)",game="gin-rummy",level="expert"}
        threshold: "0.5"
---
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata:
  name: worker-hearts-random
spec:
  scaleTargetRef: {name: worker-hearts-random}
  minReplicaCount: 2
  maxReplicaCount: 6
  triggers:
    - type: prometheus
      metricType: AverageValue
      metadata:
        query: level:emptyseat_worker_demand:rate2m{namespace="$(NAMESPACE)",game="hearts",level="random"}
        threshold: "0.25"
---
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata:
  name: worker-hearts-easy
spec:
  scaleTargetRef: {name: worker-hearts-easy}
  minReplicaCount: 2
  maxReplicaCount: 20
  triggers:
    - type: prometheus
      metricType: AverageValue
      metadata:
        query: level:emptyseat_worker_demand:rate2m{namespace="$(NAMESPACE)",game="hearts",level="easy"}
        threshold: "0.5"
---
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata:
  name: worker-hearts-medium
spec:
  scaleTargetRef: {name: worker-hearts-medium}
  minReplicaCount: 2
  maxReplicaCount: 20
  triggers:
    - type: prometheus
      metricType: AverageValue
      metadata:
        query: level:emptyseat_worker_demand:rate2m{namespace="$(NAMESPACE)",game="hearts",level="medium"}
        threshold: "0.5"
---
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata:
  name: worker-hearts-hard
spec:
  scaleTargetRef: {name: worker-hearts-hard}
  minReplicaCount: 2
  maxReplicaCount: 20
  triggers:
    - type: prometheus
      metricType: AverageValue
      metadata:
        query: level:emptyseat_worker_demand:rate2m{namespace="$(NAMESPACE)",game="hearts",level="hard"}
        threshold: "0.5"
---
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata:
  name: worker-hearts-expert
spec:
  scaleTargetRef: {name: worker-hearts-expert}
  minReplicaCount: 2
  maxReplicaCount: 20
  triggers:
    - type: prometheus
      metricType: AverageValue
      metadata:
        query: level:emptyseat_worker_demand:rate2m{namespace="$(NAMESPACE)",game="hearts",level="expert"}
        threshold: "0.5"
---
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata:
  name: worker-ludo-random
spec:
  scaleTargetRef: {name: worker-ludo-random}
  minReplicaCount: 2
  maxReplicaCount: 6
  triggers:
    - type: prometheus
      metricType: AverageValue
      metadata:
        query: level:emptyseat_worker_demand:rate2m{namespace="$(NAMESPACE)",game="ludo",level="random"}
        threshold: "0.25"
---
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata:
  name: worker-ludo-easy
spec:
  scaleTargetRef: {name: worker-ludo-easy}
  minReplicaCount: 2
  maxReplicaCount: 20
  triggers:
    - type: prometheus
      metricType: AverageValue
      metadata:
        query: level:emptyseat_worker_demand:rate2m{namespace="$(NAMESPACE)",game="ludo",level="easy"}
        threshold: "0.5"
---
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata:
  name: worker-ludo-medium
spec:
  scaleTargetRef: {name: worker-ludo-medium}
  minReplicaCount: 2
  maxReplicaCount: 20
  triggers:
    - type: prometheus
      metricType: AverageValue
      metadata:
        query: level:emptyseat_worker_demand:rate2m{namespace="$(NAMESPACE)",game="ludo",level="medium"}
        threshold: "0.5"
---
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata:
  name: worker-ludo-hard
spec:
  scaleTargetRef: {name: worker-ludo-hard}
  minReplicaCount: 2
  maxReplicaCount: 20
  triggers:
    - type: prometheus
      metricType: AverageValue
      metadata:
        query: level:emptyseat_worker_demand:rate2m{namespace="$(NAMESPACE)",game="ludo",level="hard"}
        threshold: "0.5"
---
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata:
  name: worker-ludo-expert
spec:
  scaleTargetRef: {name: worker-ludo-expert}
  minReplicaCount: 2
  maxReplicaCount: 20
  triggers:
    - type: prometheus
      metricType: AverageValue
      metadata:
        query: level:emptyseat_worker_demand:rate2m{namespace="$(NAMESPACE)",game="ludo",level="expert"}
        threshold: "0.5"
---
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata:
  name: worker-spades-random
spec:
  scaleTargetRef: {name: worker-spades-random}
  minReplicaCount: 2
  maxReplicaCount: 6
  triggers:
    - type: prometheus
      metricType: AverageValue
      metadata:
        query: level:emptyseat_worker_demand:rate2m{namespace="$(NAMESPACE)",game="spades",level="random"}
        threshold: "0.25"
---
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata:
  name: worker-spades-easy
spec:
  scaleTargetRef: {name: worker-spades-easy}
  minReplicaCount: 2
  maxReplicaCount: 20
  triggers:
    - type: prometheus
      metricType: AverageValue
      metadata:
        query: level:emptyseat_worker_demand:rate2m{namespace="$(NAMESPACE)",game="spades",level="easy"}
        threshold: "0.5"
---
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata:
  name: worker-spades-medium
spec:
  scaleTargetRef: {name: worker-spades-medium}
  minReplicaCount: 2
  maxReplicaCount: 20
  triggers:
    - type: prometheus
      metricType: AverageValue
      metadata:
        query: level:emptyseat_worker_demand:rate2m{namespace="$(NAMESPACE)",game="spades",level="medium"}
        threshold: "0.5"
---
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata:
  name: worker-spades-hard
spec:
  scaleTargetRef: {name: worker-spades-hard}
  minReplicaCount: 2
  maxReplicaCount: 20
  triggers:
    - type: prometheus
      metricType: AverageValue
      metadata:
        query: level:emptyseat_worker_demand:rate2m{namespace="$(NAMESPACE)",game="spades",level="hard"}
        threshold: "0.5"
---
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata:
  name: worker-spades-expert
spec:
  scaleTargetRef: {name: worker-spades-expert}
  minReplicaCount: 2
  maxReplicaCount: 20
  triggers:
    - type: prometheus
      metricType: AverageValue
      metadata:
        query: level:emptyseat_worker_demand:rate2m{namespace="$(NAMESPACE)",game="spades",level="expert"}
        threshold: "0.5"
