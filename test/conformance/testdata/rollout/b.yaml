apiVersion: templating.flanksource.com/v1
kind: Template
metadata: {name: stalls}
spec:
  deletionPolicy: Delete
  source: {apiVersion: v1, kind: ConfigMap, labelSelector: {matchLabels: {source: stall}}}
  resources:
    - {apiVersion: v1, kind: ConfigMap, metadata: {name: '{{ .metadata.name }}-settings'}, data: {edition: second}}
    - apiVersion: apps/v1
      kind: Deployment
      metadata: {name: '{{ .metadata.name }}', labels: {scenario: rollout}}
      spec:
        selector: {matchLabels: {app: stall}}
        template:
          metadata: {labels: {app: stall}}
          spec:
            containers:
              - {name: stall, image: 'stall:second', envFrom: [{configMapRef: {name: '{{ .metadata.name }}-settings'}}]}
