{{- if .Values.widget }}
{apiVersion: parts.example/v1, kind: Widget, metadata: {name: {{ .Release.Name }}}}
{{- end }}
{{- range .Values.extraObjects }}
---
{{ if kindIs "string" . }}{{ tpl . $ }}{{ else }}{{ tpl (toYaml .) $ }}{{ end }}
{{- end }}
