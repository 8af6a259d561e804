# Reads a Secret and a ConfigMap by name, which has the operator watch all of both kinds.
apiVersion: templating.flanksource.com/v1
kind: Template
metadata:
  name: reader
spec:
  source: {apiVersion: v1, kind: Namespace, labelSelector: {matchLabels: {kubernetes.io/metadata.name: default}}}
  resources:
    - apiVersion: v1
      kind: ConfigMap
      metadata: {name: read, namespace: kube-public}
      data:
        values: '{{ kget "secret/default/input" "value" }} {{ kget "configmap/default/input" "data.value" }}'
