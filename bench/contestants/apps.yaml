# The children of Bundle.App.
apiVersion: templating.flanksource.com/v1
kind: Template
metadata:
  name: bundle
spec:
  source: {apiVersion: bench.phaseline.io/v1, kind: Bundle}
  resources:
    - apiVersion: v1
      kind: Secret
      metadata: {name: "{{ .metadata.name }}", labels: {message: "{{ .spec.message }}"}}
      stringData: {message: "{{ .spec.message }}"}
    - apiVersion: v1
      kind: Service
      metadata: {name: "{{ .metadata.name }}", labels: {message: "{{ .spec.message }}"}}
      spec:
        clusterIP: None
        selector: {app: "{{ .metadata.name }}"}
        ports: [{name: "{{ .spec.message }}", port: 80, targetPort: http}]
    - apiVersion: apps/v1
      kind: Deployment
      metadata:
        name: "{{ .metadata.name }}"
        labels: {message: "{{ .spec.message }}"}
        annotations: {child.phaseline.io/ready: "true"} # No contestant waits for pods.
      spec:
        replicas: 2
        selector: {matchLabels: {app: "{{ .metadata.name }}"}}
        template:
          metadata: {labels: {app: "{{ .metadata.name }}"}}
          spec:
            containers:
              - name: app
                image: "app.example/app:{{ .spec.message }}"
                ports: [{name: http, containerPort: 8080}]
                env: [{name: NAME, value: "{{ .metadata.name }}"}, {name: MESSAGE, value: "{{ .spec.message }}"}]
                envFrom: [{secretRef: {name: "{{ .metadata.name }}"}}]
                resources: {requests: {cpu: 100m}, limits: {memory: 128Mi}}
                readinessProbe: {httpGet: {path: /ready, port: http}}
