apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - namespace.yaml
  - service_account.yaml
  - role.yaml
  - role_binding.yaml
  - leader_election.yaml
  - generated_values.yaml
  - keep_crds.yaml
  - viewer_role.yaml
