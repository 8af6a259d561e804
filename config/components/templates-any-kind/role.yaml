apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: phaseline-templates-any-kind
rules:
  - apiGroups: ["*"]
    resources: ["*"]
    verbs: ["*"]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: phaseline-templates-any-kind
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: phaseline-templates-any-kind
subjects:
  - kind: ServiceAccount
    name: phaseline-templates
    namespace: phaseline-system
