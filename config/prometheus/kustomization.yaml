apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: phaseline-system
namePrefix: phaseline-
resources:
  - monitor.yaml
