apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
resources:
  - crds/templating.flanksource.com_rests.yaml
  - crds/templating.flanksource.com_templates.yaml
  - role.yaml
  - binding.yaml
  - operator
