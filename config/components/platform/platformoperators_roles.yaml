# For people. Nothing is bound to these roles.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: phaseline-platformoperators-editor-role
rules:
  - apiGroups: [deploy.platform.tbd.io]
    resources: [platformoperators]
    verbs: [get, list, watch, create, update, patch, delete]
  - apiGroups: [deploy.platform.tbd.io]
    resources: [platformoperators/status]
    verbs: [get]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: phaseline-platformoperators-viewer-role
rules:
  - apiGroups: [deploy.platform.tbd.io]
    resources: [platformoperators]
    verbs: [get, list, watch]
  - apiGroups: [deploy.platform.tbd.io]
    resources: [platformoperators/status]
    verbs: [get]
