apiVersion: cloud.redhat.com/v1alpha1
kind: NamespacePool
metadata: {name: default}
spec:
  size: 1
  sizeLimit: 2
  defaultSecretSourceNamespace: default
  resources:
    - {apiVersion: v1, kind: ConfigMap, metadata: {name: first}, data: {api: "http://api.${NAMESPACE}.svc"}}
