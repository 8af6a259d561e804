(( define "given" ))
(( range .Size ))
---
{apiVersion: bench.phaseline.io/v1, kind: Bundle, metadata: {namespace: default, name: b(( . ))}, spec: {message: hello}}
(( end ))
(( end ))

(( define "load" ))
apiVersion: templating.flanksource.com/v1
kind: Template
metadata: {name: shared}
spec:
  source: {apiVersion: bench.phaseline.io/v1, kind: Bundle}
  resources:
    - {apiVersion: v1, kind: ConfigMap, metadata: {name: shared}, data: {message: "{{ .spec.message }}"}}
(( end ))

# One source is edited.
(( define "event" ))
apiVersion: bench.phaseline.io/v1
kind: Bundle
metadata: {namespace: default, name: b(( .Event )), annotations: {edited: "true"}}
spec: {message: hello}
(( end ))
