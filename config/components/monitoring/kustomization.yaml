# Needs the CRDs of the Prometheus Operator. Grafana's sidecar finds the dashboard by its label.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
resources:
  - ../../prometheus
  - alerts.yaml
configMapGenerator:
  - name: phaseline-dashboard
    namespace: phaseline-system
    files: [phaseline.json=dashboard.json]
    options:
      disableNameSuffixHash: true
      labels:
        app.kubernetes.io/name: phaseline
        grafana_dashboard: "1"
