---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: phaseline-templates
rules:
- apiGroups:
  - ""
  resources:
  - configmaps
  - namespaces
  - secrets
  - services
  verbs:
  - get
  - list
  - watch
- apiGroups:
  - ""
  resources:
  - serviceaccounts
  verbs:
  - impersonate
- apiGroups:
  - source.toolkit.fluxcd.io
  resources:
  - gitrepositories
  verbs:
  - get
  - list
  - watch
- apiGroups:
  - templating.flanksource.com
  resources:
  - rests
  - templates
  verbs:
  - get
  - list
  - patch
  - watch
- apiGroups:
  - templating.flanksource.com
  resources:
  - rests/status
  - templates/status
  verbs:
  - patch
