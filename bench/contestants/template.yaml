apiVersion: templating.flanksource.com/v1
kind: Template
metadata:
  name: bundle
spec:
  source: {apiVersion: bench.phaseline.io/v1, kind: Bundle}
  resourcesTemplate: |
    {{- range seq 5 }}
    ---
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: {{ $.metadata.name }}-{{ . }}
    data:
      message: {{ $.spec.message }}
    {{- end }}
