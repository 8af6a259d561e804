{{- $existing := lookup "v1" "Secret" .Release.Namespace (include "helpers.name" .) -}}
{{- $token := randAlphaNum 20 -}}
apiVersion: v1
kind: Secret
metadata: {{- include "helpers.metadata" . | nindent 2 }}
data:
  {{- if $existing }}
  password: {{ $existing.data.password }}
  {{- else if .Release.IsUpgrade }}{{ fail "give the password for an upgrade" }}
  {{- else }}
  password: {{ randAlphaNum 16 | b64enc | quote }}
  {{- end }}
  url: {{ printf "https://shop:%s@db/%s" $token .Values.licence | b64enc }}
  cut: {{ printf "%s@%s" (uuidv4 | sha256sum | trunc 20) .Values.licence | b64enc }}
  htpasswd: {{ htpasswd "shop" $token | b64enc }}
  {{- range .Values.users }}
  user-{{ .name }}: {{ randAlpha 10 | b64enc }}
  {{- end }}
{{- if not (lookup "v1" "Secret" .Release.Namespace (print .Release.Name "-once")) }}
---
apiVersion: v1
kind: Secret
metadata: {name: {{ .Release.Name }}-once}
stringData: {key: {{ randAlphaNum 8 | quote }}}
{{- end }}
