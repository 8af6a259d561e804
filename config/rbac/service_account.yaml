apiVersion: v1
kind: ServiceAccount
metadata:
  name: phaseline-controller-manager
  namespace: phaseline-system
