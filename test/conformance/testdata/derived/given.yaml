apiVersion: extensions.tsuru.io/v1alpha1
kind: RpaasPlan
metadata: {name: small}
spec: {image: "nginx:1"}
