{{- define "helpers.name" -}}
{{ .Values.fullnameOverride | default .Release.Name | trunc 40 }}
{{- end }}

{{- define "helpers.metadata" -}}
name: {{ include "helpers.name" . }}
namespace: {{ .Values.namespaceOverride | default .Release.Namespace }}
labels: {{- merge (dict "app.kubernetes.io/managed-by" .Release.Service) .Values.commonLabels | toYaml | nindent 2 }}
{{- with .Values.commonAnnotations }}
annotations: {{- tpl (toYaml .) $ | nindent 2 }}
{{- end }}
{{- end }}
