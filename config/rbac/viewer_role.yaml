# For people: the viewer roles of the namespaced kinds that are installed. Nothing is bound to it.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: phaseline-viewer
aggregationRule:
  clusterRoleSelectors:
    - matchLabels: {phaseline.io/aggregate-to-viewer: phaseline}
