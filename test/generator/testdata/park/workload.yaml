name: park
kind: WorkloadCollection
spec:
  api: {domain: phaseline.io, group: park.test, version: v1, kind: Park}
  componentFiles: [keeper.yaml]
