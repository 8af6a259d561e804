apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: phaseline-platform
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: phaseline-platform}
subjects:
  - {kind: ServiceAccount, namespace: phaseline-system, name: phaseline-controller-manager}
