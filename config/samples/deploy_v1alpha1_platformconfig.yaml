apiVersion: deploy.platform.tbd.io/v1alpha1
kind: PlatformConfig
metadata:
  name: platformconfig-sample
spec:
  platform:
    certificates:
      namespace: tbd-certificates-system
      deploymentSize: small # or medium, large
    identity:
      namespace: tbd-identity-system
      deploymentSize: small
  cloud:
    type: aws
    local: true # a test cloud, which needs an identity webhook of its own
