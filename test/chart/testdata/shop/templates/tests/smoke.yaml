apiVersion: v1
kind: Pod
metadata:
  name: {{ .Release.Name }}-smoke-{{ randAlphaNum 5 | lower }}
  annotations:
    helm.sh/hook: test
spec:
  containers: [{name: smoke, image: shop}]
