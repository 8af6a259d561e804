{apiVersion: deploy.platform.tbd.io/v1alpha1, kind: PlatformOperators, metadata: {name: operators}, spec: {namespace: tbd-operators-system}}
---
{apiVersion: deploy.platform.tbd.io/v1alpha1, kind: PlatformConfig, metadata: {name: config}, spec: {cloud: {type: aws, local: true}}}
