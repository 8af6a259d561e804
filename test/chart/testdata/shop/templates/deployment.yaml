apiVersion: apps/v1
kind: Deployment
metadata: {{- include "helpers.metadata" . | nindent 2 }}
spec:
  replicas: {{ .Values.replicas }}
  strategy:
    rollingUpdate: {maxUnavailable: {{ .Values.maxUnavailable }}}
  selector:
    matchLabels: {shop: {{ .Release.Name }}}
  template:
    metadata:
      labels:
        shop: {{ .Release.Name }}
        {{- range $key := keys .Values.podLabels | sortAlpha }}
        {{ $key }}: {{ get $.Values.podLabels $key }}
        {{- end }}
      annotations:
        checksum/secret: {{ include (print $.Template.BasePath "/secret.yaml") . | sha256sum }}
        checksum/tls: {{ include (print $.Template.BasePath "/tls.yaml") . | sha256sum }}
        started: {{ now | date "2006-01-02T15:04:05.000" | quote }}
        revision: {{ .Release.Revision | quote }}
    spec:
      {{- with .Values.nodeName }}
      nodeName: {{ . }}
      {{- end }}
      containers:
        - name: shop
          image: {{ .Values.image.repository }}:{{ required "name the image's tag" .Values.image.tag }}
          resources: {{- toYaml .Values.resources | nindent 12 }}
          env:
            - {name: CACHE_BYTES, value: "{{ .Values.cacheBytes }}"}
            - {name: INSTANCE, value: {{ uuidv4 }}}
