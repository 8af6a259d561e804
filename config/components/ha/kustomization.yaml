# A standby for each operator, on another node where there is one. List this after the modules.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
resources:
  - budgets.yaml
patches:
  - target: {kind: Deployment, labelSelector: "app.kubernetes.io/component in (manager, templates)"}
    patch: |-
      - {op: replace, path: /spec/replicas, value: 2}
      - op: add
        path: /spec/template/spec/topologySpreadConstraints
        value:
          - maxSkew: 1
            topologyKey: kubernetes.io/hostname
            whenUnsatisfiable: ScheduleAnyway
            labelSelector:
              matchLabels: {app.kubernetes.io/name: phaseline}
            # The hash differs between the operators, and between their revisions.
            matchLabelKeys: [pod-template-hash]
