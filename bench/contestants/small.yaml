apiVersion: templating.flanksource.com/v1
kind: Template
metadata:
  name: bundle
spec:
  source: {apiVersion: bench.phaseline.io/v1, kind: Bundle}
  resources:
    - apiVersion: v1
      kind: Secret
      metadata: {name: "{{ .metadata.name }}"}
      stringData: {message: "{{ .spec.message }}"}
    - apiVersion: v1
      kind: ConfigMap
      metadata: {name: "{{ .metadata.name }}"}
      data: {message: "{{ .spec.message }}"}
