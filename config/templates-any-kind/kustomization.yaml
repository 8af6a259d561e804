# The component of this name, to be applied by itself.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
components:
  - ../components/templates-any-kind
