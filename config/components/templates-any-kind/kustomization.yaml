# Lets Templates read and write every kind. Whoever can write a Template then administers the cluster.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
resources:
  - role.yaml
