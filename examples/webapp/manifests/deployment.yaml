apiVersion: v1
kind: ConfigMap
metadata:
  name: shop-env # +operator-builder:field:parent=metadata.name,type=string,replace=shop
# +operator-builder:field:name=env,type=stringMap,merge,description=`
# Environment variables for the server, beside PORT. A change restarts the pods.`
data:
  PORT: "8080" # +operator-builder:field:name=port,type=int
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: &name shop # +operator-builder:field:parent=metadata.name,type=string
spec:
  # +operator-builder:field:name=replicas,type=int,default=2,description=`
  # +kubebuilder:validation:Minimum=0
  # The number of pods.`
  replicas: 2
  selector:
    matchLabels: &labels
      examples.phaseline.io/webapp: *name
  template:
    metadata:
      labels: *labels
    spec:
      automountServiceAccountToken: false
      securityContext:
        runAsNonRoot: true
        seccompProfile:
          type: RuntimeDefault
      containers:
        - name: server
          # +operator-builder:field:name=image,type=string,description=`
          # +kubebuilder:validation:MinLength=1
          # The server's image. It must not run as root.`
          image: nginxinc/nginx-unprivileged:1.27
          envFrom:
            - configMapRef:
                name: shop-env # +operator-builder:field:parent=metadata.name,type=string,replace=shop
          ports:
            - name: http
              # +operator-builder:field:name=port,type=int,default=8080,description=`
              # +kubebuilder:validation:Minimum=1
              # +kubebuilder:validation:Maximum=65535
              # The port that the server listens on.`
              containerPort: 8080
          readinessProbe:
            httpGet:
              port: http
              # +operator-builder:field:name=healthPath,type=string,default=/,description=`
              # +kubebuilder:validation:Pattern=^/
              # A path that answers once the server is ready.`
              path: /
          # +operator-builder:field:name=resources,type=any,description="The server's requests and limits."
          resources:
            requests: {cpu: 50m, memory: 64Mi}
            limits: {memory: 256Mi}
          securityContext:
            allowPrivilegeEscalation: false
            capabilities:
              drop: [ALL]
---
# A budget for a single pod would protect nothing.
# +operator-builder:resource:field=replicas,values="0;1",include=false
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: shop # +operator-builder:field:parent=metadata.name,type=string
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      examples.phaseline.io/webapp: shop # +operator-builder:field:parent=metadata.name,type=string
