# For people. Nothing is bound to these roles.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: phaseline-acl-viewer-role
  labels: {phaseline.io/aggregate-to-viewer: phaseline}
rules:
  - apiGroups: [extensions.tsuru.io]
    resources: [acls]
    verbs: [get, list, watch]
  - apiGroups: [extensions.tsuru.io]
    resources: [acls/status]
    verbs: [get]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: phaseline-acl-editor-role
rules:
  - apiGroups: [extensions.tsuru.io]
    resources: [acls]
    verbs: [get, list, watch, create, update, patch, delete]
  - apiGroups: [extensions.tsuru.io]
    resources: [acls/status]
    verbs: [get]
