apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: phaseline-templates
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: phaseline-templates}
subjects:
  - {kind: ServiceAccount, namespace: phaseline-system, name: phaseline-templates}
