{{- if .Values.hooks.enabled }}
apiVersion: v1
kind: ServiceAccount
metadata:
  name: {{ .Release.Name }}-hooks
  annotations:
    helm.sh/hook: pre-install,pre-upgrade
    helm.sh/hook-weight: "-5"
    helm.sh/hook-delete-policy: hook-succeeded
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: {{ .Release.Name }}-export
  annotations: {helm.sh/hook: pre-delete, helm.sh/hook-weight: "-5"}
{{- end }}
