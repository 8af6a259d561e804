# Whoever writes a Template acts with the rights of its operator, so that is a second one, with an account of its own.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - account.yaml
  - ../../../manager
patches:
  - target: {kind: Deployment}
    patch: |-
      - {op: replace, path: /metadata/name, value: phaseline-templates}
      - {op: replace, path: /metadata/labels/app.kubernetes.io~1component, value: templates}
      - {op: replace, path: /spec/selector/matchLabels/app.kubernetes.io~1component, value: templates}
      - {op: replace, path: /spec/template/metadata/labels/app.kubernetes.io~1component, value: templates}
      - {op: replace, path: /spec/template/spec/serviceAccountName, value: phaseline-templates}
      - {op: add, path: /spec/template/spec/containers/0/args/-, value: --modules=templates}
  - target: {kind: Service}
    patch: |-
      - {op: replace, path: /metadata/name, value: phaseline-templates-metrics}
      - {op: replace, path: /spec/selector/app.kubernetes.io~1component, value: templates}
