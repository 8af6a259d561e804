{{- if .Values.tls.enabled }}
{{- $ca := genCAWithKey "shop" 365 (genPrivateKey "ecdsa") }}
{{- $pair := genSignedCertWithKey "shop" nil .Values.tls.hosts 90 $ca (genPrivateKey "ecdsa") }}
apiVersion: v1
kind: Secret
metadata: {name: {{ .Release.Name }}-tls}
type: kubernetes.io/tls
data:
  ca.crt: {{ $ca.Cert | b64enc }}
  tls.crt: {{ $pair.Cert | b64enc }}
  tls.key: {{ $pair.Key | b64enc }}
{{- end }}
