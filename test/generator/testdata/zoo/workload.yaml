name: zoo
kind: WorkloadCollection
spec:
  api: {domain: phaseline.io, group: zoo.test, version: v1, kind: Zoo}
  componentFiles: [feeder.yaml, map.yaml]
