apiVersion: deploy.platform.tbd.io/v1alpha1
kind: PlatformOperators
metadata:
  name: platformoperators-sample
spec:
  namespace: tbd-operators-system # has to exist: kubectl create namespace tbd-operators-system
