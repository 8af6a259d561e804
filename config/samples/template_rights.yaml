# What the sample Template's children need.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: phaseline-template-sample
rules:
  - apiGroups: [""]
    resources: [configmaps, secrets]
    verbs: [create, patch, delete]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: phaseline-template-sample
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: phaseline-template-sample}
subjects:
  - {kind: ServiceAccount, namespace: phaseline-system, name: phaseline-templates}
