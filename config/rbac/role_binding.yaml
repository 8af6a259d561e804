apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: phaseline-manager-rolebinding
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: phaseline-manager-role
subjects:
  - kind: ServiceAccount
    name: phaseline-controller-manager
    namespace: phaseline-system
