(( define "given" ))(( end ))

(( define "acl" ))
---
apiVersion: extensions.tsuru.io/v1alpha1
kind: ACL
metadata: {namespace: default, name: (( . ))}
spec: {source: {tsuruApp: (( . ))}, destinations: [{externalDNS: {name: api.example.test}}]}
(( end ))

(( define "load" ))(( range .Size ))(( template "acl" printf "app-%d" . ))(( end ))(( end ))

# One more names the host.
(( define "event" ))(( template "acl" printf "late-%d" .Event ))(( end ))
