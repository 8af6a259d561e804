apiVersion: extensions.tsuru.io/v1alpha1
kind: RpaasPlan
metadata: {name: small}
spec: {image: "nginx:1"}
---
{apiVersion: v1, kind: ConfigMap, metadata: {name: robots}, data: {text: "User-agent: *"}}
