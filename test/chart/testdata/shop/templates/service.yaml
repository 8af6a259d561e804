apiVersion: v1
kind: Service
metadata: {{- include "helpers.metadata" . | nindent 2 }}
spec:
  selector: {shop: {{ .Release.Name }}}
  ports: [{port: 80}]
