{{- if .Values.rbac.create }}
{{- if and .Values.rbac.ownRole (not .Values.rbac.existingRole) }}
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {{- include "helpers.metadata" . | nindent 2 }}
rules:
  - apiGroups: [""]
    resources:
      - nodes
      {{- if eq .Values.licence "gold" }}
      - persistentvolumes
      {{- end }}
    verbs: [get]
  {{- if .Values.rbac.watchesSecrets }}
  - apiGroups: [""]
    resources: [secrets]
    resourceNames: [{{ include "helpers.name" . }}]
    verbs: [watch]
  {{- end }}
  {{- with .Values.rbac.rules }}{{ toYaml . | nindent 2 }}{{ end }}
---
{{- end }}
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {{- include "helpers.metadata" . | nindent 2 }}
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: {{ .Values.rbac.existingRole | default (include "helpers.name" .) }}
subjects:
  - {kind: ServiceAccount, name: {{ include "helpers.name" . }}, namespace: {{ .Release.Namespace }}}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: {{ include "helpers.name" . }}-reader, namespace: kube-system}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: extension-apiserver-authentication-reader}
subjects:
  - {kind: ServiceAccount, name: {{ include "helpers.name" . }}, namespace: {{ .Release.Namespace }}}
{{- end }}
