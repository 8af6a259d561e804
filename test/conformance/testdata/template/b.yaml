apiVersion: templating.flanksource.com/v1
kind: Template
metadata: {name: shops}
spec:
  deletionPolicy: Delete
  source: {apiVersion: v1, kind: ConfigMap, labelSelector: {matchLabels: {source: shop}}}
  resources:
    - apiVersion: v1
      kind: Secret
      metadata: {name: shop-generated}
      stringData: {token: '{{ kget "secret/default/shop-generated" "token" | default (random.AlphaNum 24) }}'}
    - {apiVersion: v1, kind: ConfigMap, metadata: {name: shop-colours, namespace: kube-public}, data: {door: '{{ .data.colour }}'}}
    - {apiVersion: rbac.authorization.k8s.io/v1, kind: Role, metadata: {name: clerk}}
