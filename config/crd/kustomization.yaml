apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - bases/cloud.redhat.com_namespacepools.yaml
  - bases/cloud.redhat.com_namespacereservations.yaml
  - bases/deploy.platform.tbd.io_platformconfigs.yaml
  - bases/deploy.platform.tbd.io_platformoperators.yaml
  - bases/templating.flanksource.com_rests.yaml
  - bases/templating.flanksource.com_templates.yaml
  - bases/extensions.tsuru.io_rpaasflavors.yaml
  - bases/extensions.tsuru.io_rpaasinstances.yaml
  - bases/extensions.tsuru.io_rpaasplans.yaml
  - bases/extensions.tsuru.io_rpaasvalidations.yaml
  - bases/nginx.tsuru.io_nginxes.yaml
