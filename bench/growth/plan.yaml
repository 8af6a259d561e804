(( define "given" ))
{apiVersion: extensions.tsuru.io/v1alpha1, kind: RpaasPlan, metadata: {namespace: default, name: small}, spec: {image: nginx.example/nginx:1}}
(( end ))

(( define "instance" ))
---
apiVersion: extensions.tsuru.io/v1alpha1
kind: RpaasInstance
metadata: {namespace: default, name: (( . ))}
spec: {planName: small, binds: [{name: app, host: "app:8080"}]}
(( end ))

(( define "load" ))(( range .Size ))(( template "instance" printf "site-%d" . ))(( end ))(( end ))

# One more uses the plan.
(( define "event" ))(( template "instance" printf "late-%d" .Event ))(( end ))
