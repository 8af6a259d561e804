apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - deployment.yaml
  - metrics_service.yaml
images:
  - name: phaseline
    newName: phaseline
    newTag: dev
