# The kind's name is a keyword of Go, and it is in another API group than its collection.
name: map
kind: ComponentWorkload
spec:
  api: {group: guide.test, version: v1beta1, kind: Map}
  resources: [map-manifests.yaml]
  dependencies: [feeder]
