apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: phaseline-system
namePrefix: phaseline-
labels:
  - pairs:
      app.kubernetes.io/name: phaseline
      app.kubernetes.io/managed-by: kustomize
resources:
  - ../crd
  - ../rbac
  - ../manager
