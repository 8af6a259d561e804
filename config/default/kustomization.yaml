apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
labels:
  - pairs:
      app.kubernetes.io/name: phaseline
      app.kubernetes.io/managed-by: kustomize
resources:
  - ../rbac
  - ../manager
components:
  - ../components/platform
  - ../components/templates
  - ../components/namespaces
  - ../components/acl
  - ../components/rpaas
  - ../components/nginx
  - ../components/generated
