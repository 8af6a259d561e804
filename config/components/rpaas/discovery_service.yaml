# Prometheus finds the instances' load balancers at /v1/prometheus/discover.
apiVersion: v1
kind: Service
metadata:
  name: phaseline-rpaas-discovery
  namespace: phaseline-system
  labels:
    app.kubernetes.io/component: discovery
spec:
  selector:
    app.kubernetes.io/name: phaseline
    app.kubernetes.io/component: manager
  ports:
    - name: discovery
      port: 8082
      targetPort: discovery
