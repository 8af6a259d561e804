name: shop
kind: StandaloneWorkload
spec:
  api: {domain: corp.example, group: retail, version: v1, kind: Shop}
  chart:
    path: shop
    values:
      global: {region: north}
  resources: [notes.yaml]
  validations:
    - {rule: self.replicas <= 9, message: nine replicas are enough}
    - rule: self.image.tag != "latest"
  status:
    replicas: children.deployment.status.replicas
    wanted: self.spec.replicas
  columns: [{name: Replicas, jsonPath: .status.replicas}]
  scale: {spec: .spec.replicas, status: .status.replicas}
