apiVersion: v1
kind: Namespace
metadata:
  name: phaseline-system
  labels:
    pod-security.kubernetes.io/enforce: restricted
