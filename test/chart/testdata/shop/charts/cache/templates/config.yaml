apiVersion: v1
kind: ConfigMap
metadata:
  name: {{ .Release.Name }}-{{ .Chart.Name }}
data:
  settings: {{ .Values.megabytes }} {{ .Values.policy }} {{ .Values.global.region }}
  salt: {{ randAlphaNum 12 | quote }}
