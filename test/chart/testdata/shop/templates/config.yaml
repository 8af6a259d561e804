apiVersion: v1
kind: ConfigMap
metadata: {{- include "helpers.metadata" . | nindent 2 }}
data:
  greeting: {{ tpl .Values.greeting . | quote }}
  chart: {{ .Chart.Name }}-{{ .Chart.Version }}-{{ .Chart.AppVersion }}
  kubernetes: {{ .Capabilities.KubeVersion }}
  monitored: {{ .Capabilities.APIVersions.Has "monitoring.example/v1/Probe" | quote }}
  cachePort: {{ (.Values.imported).port | default "none" | quote }}
  log: {{ tpl (.Files.Get "files/log.conf") . | quote }}
  {{- (.Files.Glob "files/s*").AsConfig | nindent 2 }}
  {{- with .Values.theme }}
  colour: {{ dig "data" "colour" "grey" (lookup "v1" "ConfigMap" $.Release.Namespace .) }}
  {{- end }}
