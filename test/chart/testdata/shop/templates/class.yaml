{{- if or .Values.ingressClass.enabled (get .Values.ingressClass "feature.gate") }}
apiVersion: networking.k8s.io/v1
kind: IngressClass
metadata: {{- include "helpers.metadata" . | nindent 2 }}
spec:
  controller: {{ .Values.ingressClass.controller }}
{{- end }}
