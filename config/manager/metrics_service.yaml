apiVersion: v1
kind: Service
metadata:
  name: metrics
  namespace: system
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
