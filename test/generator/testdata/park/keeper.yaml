name: keeper
kind: ComponentWorkload
spec:
  api: {group: park.test, version: v1, kind: Keeper}
  resources: [keeper-manifests.yaml]
