# For people. Nothing is bound to these roles.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: phaseline-platformconfig-editor-role
rules:
  - apiGroups: [deploy.platform.tbd.io]
    resources: [platformconfigs]
    verbs: [get, list, watch, create, update, patch, delete]
  - apiGroups: [deploy.platform.tbd.io]
    resources: [platformconfigs/status]
    verbs: [get]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: phaseline-platformconfig-viewer-role
rules:
  - apiGroups: [deploy.platform.tbd.io]
    resources: [platformconfigs]
    verbs: [get, list, watch]
  - apiGroups: [deploy.platform.tbd.io]
    resources: [platformconfigs/status]
    verbs: [get]
