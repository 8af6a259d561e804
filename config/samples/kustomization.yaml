apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - namespace.yaml
  - deploy_v1alpha1_platformoperators.yaml
  - deploy_v1alpha1_platformconfig.yaml
  - template_rights.yaml
  - templating_v1_template.yaml
  - team_namespace.yaml
  - cloud_v1alpha1_namespacepool.yaml
  - cloud_v1alpha1_namespacereservation.yaml
  - extensions_v1alpha1_rpaasinstance.yaml
  - examples.phaseline.io_v1alpha1_webapp.yaml
  - acl_v1alpha1_acl.yaml
