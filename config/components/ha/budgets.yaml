apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: phaseline-controller-manager
  namespace: phaseline-system
  labels:
    app.kubernetes.io/name: phaseline
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels:
      app.kubernetes.io/name: phaseline
      app.kubernetes.io/component: manager
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: phaseline-templates
  namespace: phaseline-system
  labels:
    app.kubernetes.io/name: phaseline
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels:
      app.kubernetes.io/name: phaseline
      app.kubernetes.io/component: templates
