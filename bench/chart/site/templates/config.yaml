apiVersion: v1
kind: ServiceAccount
{{ include "site.metadata" . }}
---
apiVersion: v1
kind: ConfigMap
{{ include "site.metadata" . }}
data:
  message: {{ tpl .Values.message . | quote }}
---
{{- $existing := lookup "v1" "Secret" .Release.Namespace .Release.Name }}
apiVersion: v1
kind: Secret
{{ include "site.metadata" . }}
data:
  password: {{ dig "data" "password" (randAlphaNum 24 | b64enc) $existing }}
