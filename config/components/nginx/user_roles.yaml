# For people. Nothing is bound to these roles.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: phaseline-nginx-viewer-role
  labels: {phaseline.io/aggregate-to-viewer: phaseline}
rules:
  - apiGroups: [nginx.tsuru.io]
    resources: [nginxes]
    verbs: [get, list, watch]
  - apiGroups: [nginx.tsuru.io]
    resources: [nginxes/status]
    verbs: [get]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: phaseline-nginx-editor-role
rules:
  - apiGroups: [nginx.tsuru.io]
    resources: [nginxes, nginxes/scale]
    verbs: [get, list, watch, create, update, patch, delete]
  - apiGroups: [nginx.tsuru.io]
    resources: [nginxes/status]
    verbs: [get]
