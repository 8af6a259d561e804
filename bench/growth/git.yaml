(( define "given" ))
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: gitrepositories.source.toolkit.fluxcd.io}
spec:
  group: source.toolkit.fluxcd.io
  names: {kind: GitRepository, plural: gitrepositories}
  scope: Namespaced
  versions:
    - name: v1
      served: true
      storage: true
      schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}
(( end ))

(( define "load" ))
(( template "event" . ))
(( range 3 ))
---
apiVersion: templating.flanksource.com/v1
kind: Template
metadata: {name: files-(( . ))}
spec:
  source: {gitRepository: {namespace: default, name: files, glob: "**"}}
  resources:
    - apiVersion: v1
      kind: ConfigMap
      metadata: {namespace: default, name: "{{ .metadata.name }}-{{ .filename }}"}
      data: {length: "{{ len .content }}"}
(( end ))
(( end ))

# The repository reports that it has found nothing new.
(( define "event" ))
apiVersion: source.toolkit.fluxcd.io/v1
kind: GitRepository
metadata: {namespace: default, name: files}
status: {artifact: {url: "(( .URL ))", revision: one}, lastHandledReconcileAt: "(( .Event ))"}
(( end ))
