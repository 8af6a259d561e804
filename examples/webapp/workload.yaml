name: webapp
kind: StandaloneWorkload
spec:
  api:
    domain: phaseline.io
    group: examples
    version: v1alpha1
    kind: WebApp
  resources:
    - manifests
