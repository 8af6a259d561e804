apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: phaseline-leader-election-role
  namespace: phaseline-system
rules:
  - apiGroups: [coordination.k8s.io]
    resources: [leases]
    verbs: [get, create, update]
  - apiGroups: [""]
    resources: [events]
    verbs: [create, patch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: phaseline-leader-election-rolebinding
  namespace: phaseline-system
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: phaseline-leader-election-role
subjects:
  - kind: ServiceAccount
    name: phaseline-controller-manager
    namespace: phaseline-system
