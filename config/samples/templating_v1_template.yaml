apiVersion: templating.flanksource.com/v1
kind: Template
metadata:
  name: template-sample
spec:
  source: # every namespace that has the label "team"
    apiVersion: v1
    kind: Namespace
    labelSelector:
      matchExpressions:
        - {key: team, operator: Exists}
  resources:
    - apiVersion: v1
      kind: ConfigMap
      metadata:
        name: team
        namespace: "{{ .metadata.name }}"
      data:
        name: "{{ .metadata.labels.team }}"
        contact: '{{ .metadata.annotations.contact | default "nobody yet" }}'
    - apiVersion: v1
      kind: Secret
      metadata:
        name: team-token
        namespace: "{{ .metadata.name }}"
      stringData: # made once, and from then on read back
        token: '{{ kget (print "secret/" .metadata.name "/team-token") "token" | default (random.AlphaNum 24) }}'
