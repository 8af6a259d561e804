name: shop
kind: ComponentWorkload
spec:
  api: {group: malls.bench, version: v1, kind: Shop}
  resources: [shop-manifests.yaml]
  dependencies: [depot]
