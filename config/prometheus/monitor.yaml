apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata:
  name: metrics
  labels:
    app.kubernetes.io/name: phaseline
spec:
  selector:
    matchLabels:
      app.kubernetes.io/name: phaseline
      app.kubernetes.io/component: metrics
  endpoints:
    - port: metrics
