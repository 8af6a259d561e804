# For a cluster of one's own: readable debug logs, no pause between rollouts, and no restart at a breakpoint.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - ../default
patches:
  - target: {kind: Deployment}
    patch: |-
      - {op: add, path: /spec/template/spec/containers/0/args/-, value: --zap-devel}
      - {op: remove, path: /spec/template/spec/containers/0/livenessProbe}
  - target: {kind: Deployment, labelSelector: app.kubernetes.io/component=manager}
    patch: |-
      - {op: add, path: /spec/template/spec/containers/0/args/-, value: --system-rate-limit-interval=0}
