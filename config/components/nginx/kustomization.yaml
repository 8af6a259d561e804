apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
resources:
  - crds/nginx.tsuru.io_nginxes.yaml
  - role.yaml
  - binding.yaml
  - user_roles.yaml
patches:
  - target: {kind: Deployment, labelSelector: app.kubernetes.io/component=manager}
    patch: '[{"op": "add", "path": "/spec/template/spec/containers/0/args/-", "value": "--modules=nginx"}]'
