apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: phaseline-system
namePrefix: phaseline-
labels:
  - pairs:
      app.kubernetes.io/name: phaseline
      app.kubernetes.io/managed-by: kustomize
resources:
  - ../crd
  - ../rbac
  - ../manager
transformers: # Existing bindings name this role, so it loses the prefix again.
  - |-
    apiVersion: builtin
    kind: PatchTransformer
    metadata: {name: keep-borrower-role-name}
    target: {kind: ClusterRole, name: .*ephemeral-namespace-operator-editor}
    patch: '[{"op": "replace", "path": "/metadata/name", "value": "ephemeral-namespace-operator-editor"}]'
