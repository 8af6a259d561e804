apiVersion: v1
kind: Service
{{ include "site.metadata" . }}
spec:
  clusterIP: None
  selector: {{- include "site.selector" . | nindent 4 }}
  ports: [{name: http, port: 80, targetPort: http}]
---
apiVersion: apps/v1
kind: Deployment
{{ include "site.metadata" . }}
spec:
  replicas: {{ .Values.replicas }}
  selector:
    matchLabels: {{- include "site.selector" . | nindent 6 }}
  template:
    metadata:
      labels: {{- include "site.selector" . | nindent 8 }}
      annotations:
        checksum/config: {{ include (print $.Template.BasePath "/config.yaml") . | sha256sum }}
    spec:
      serviceAccountName: {{ .Release.Name }}
      containers:
        - name: site
          image: {{ .Values.image.repository }}:{{ .Values.image.tag | default .Chart.AppVersion }}
          ports: [{name: http, containerPort: 8080}]
          envFrom: [{configMapRef: {name: {{ .Release.Name }}}}, {secretRef: {name: {{ .Release.Name }}}}]
          resources: {{- toYaml .Values.resources | nindent 12 }}
