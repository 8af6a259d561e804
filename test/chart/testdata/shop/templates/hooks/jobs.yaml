{{- if .Values.hooks.enabled }}
{{- range $name, $hook := dict
  "seed" (list "pre-install" "1" "hook-succeeded")
  "migrate" (list "pre-install,pre-upgrade" "5" "before-hook-creation")
  "backup" (list "pre-upgrade" "-1" "before-hook-creation")
  "announce" (list "post-install" "0" "hook-failed")
  "export" (list "pre-delete" "0" "")
  "undo" (list "pre-rollback" "0" "") }}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: {{ $.Release.Name }}-{{ $name }}
  labels: {hook: {{ $name }}}
  annotations:
    helm.sh/hook: {{ index $hook 0 }}
    helm.sh/hook-weight: {{ index $hook 1 | quote }}
    helm.sh/hook-delete-policy: {{ index $hook 2 | quote }}
spec:
  template:
    spec:
      restartPolicy: Never
      containers:
        - name: job
          image: shop:{{ $.Values.image.tag }}
          envFrom: [{configMapRef: {name: {{ $.Release.Name }}-sessions}}]
{{- end }}
{{- end }}
