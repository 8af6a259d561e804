name: depot
kind: ComponentWorkload
spec:
  api: {group: malls.bench, version: v1, kind: Depot}
  resources: [depot-manifests.yaml]
