name: after
kind: StandaloneWorkload
spec:
  api: {domain: phaseline.io, group: after.test, version: v1, kind: Sequel}
  resources: [manifests.yaml]
  dependencies: [prequel]
