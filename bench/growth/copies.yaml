(( define "given" ))
apiVersion: v1
kind: Secret
metadata: {namespace: default, name: large, labels: {copy: me}}
stringData: {value: (( repeat "0123456789abcdefghijklmno" 10000 ))}
(( range .Size ))
---
{apiVersion: v1, kind: Namespace, metadata: {name: team-(( . )), labels: {copy: here}}}
(( end ))
(( end ))

(( define "load" ))
apiVersion: templating.flanksource.com/v1
kind: Template
metadata: {name: copies}
spec:
  source: {apiVersion: v1, kind: Secret, labelSelector: {matchLabels: {copy: me}}}
  copyToNamespaces: {namespaceSelector: {matchLabels: {copy: here}}}
(( end ))

# One of the namespaces gets an annotation.
(( define "event" ))
{apiVersion: v1, kind: Namespace, metadata: {name: team-(( .Event )), labels: {copy: here}, annotations: {edited: "true"}}}
(( end ))
