name: feeder
kind: ComponentWorkload
spec:
  api: {group: zoo.test, version: v1, kind: Feeder}
  resources: [feeder-manifests.yaml]
