apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
resources:
  - crds/extensions.tsuru.io_rpaasflavors.yaml
  - crds/extensions.tsuru.io_rpaasinstances.yaml
  - crds/extensions.tsuru.io_rpaasplans.yaml
  - crds/extensions.tsuru.io_rpaasvalidations.yaml
  - role.yaml
  - binding.yaml
  - user_roles.yaml
  - discovery_service.yaml
patches:
  - target: {kind: Deployment, labelSelector: app.kubernetes.io/component=manager}
    patch: |-
      - {op: add, path: /spec/template/spec/containers/0/args/-, value: --modules=rpaas}
      - {op: add, path: /spec/template/spec/containers/0/ports/-, value: {name: discovery, containerPort: 8082}}
