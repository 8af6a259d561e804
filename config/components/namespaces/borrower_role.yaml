# For those who reserve namespaces. Nothing is bound to it. Pools are read-only, since their resources are
# applied with the operator's rights.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: ephemeral-namespace-operator-editor
rules:
  - apiGroups: [cloud.redhat.com]
    resources: [namespacereservations, clowdenvironments, frontendenvironments]
    verbs: [get, list, watch, create, update, patch, delete]
  - apiGroups: [cloud.redhat.com]
    resources: [namespacepools]
    verbs: [get, list, watch]
  - apiGroups: [cloud.redhat.com]
    resources: [namespacepools/status, namespacereservations/status]
    verbs: [get]
  - apiGroups: [""]
    resources: [namespaces]
    verbs: [get, list, watch, update, patch]
