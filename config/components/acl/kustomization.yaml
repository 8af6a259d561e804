apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
resources:
  - crds/extensions.tsuru.io_acldnsentries.yaml
  - crds/extensions.tsuru.io_acls.yaml
  - crds/extensions.tsuru.io_rpaasinstanceaddresses.yaml
  - crds/extensions.tsuru.io_tsuruappaddresses.yaml
  - role.yaml
  - binding.yaml
  - user_roles.yaml
patches:
  - target: {kind: Deployment, labelSelector: app.kubernetes.io/component=manager}
    patch: '[{"op": "add", "path": "/spec/template/spec/containers/0/args/-", "value": "--modules=acl"}]'
