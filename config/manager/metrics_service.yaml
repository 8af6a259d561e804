apiVersion: v1
kind: Service
metadata:
  name: phaseline-metrics
  namespace: phaseline-system
  labels:
    app.kubernetes.io/component: metrics
spec:
  selector:
    app.kubernetes.io/name: phaseline
    app.kubernetes.io/component: manager
  ports:
    - name: metrics
      port: 8080
      targetPort: metrics
