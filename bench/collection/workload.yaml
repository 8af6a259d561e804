name: mall
kind: WorkloadCollection
spec:
  api: {domain: phaseline.io, group: malls.bench, version: v1, kind: Mall}
  componentFiles: [depot.yaml, shop.yaml]
