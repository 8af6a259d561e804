apiVersion: extensions.tsuru.io/v1alpha1
kind: RpaasInstance
metadata:
  name: shop
  labels:
    rpaas.extensions.tsuru.io/instance-name: shop
    rpaas.extensions.tsuru.io/service-name: rpaas
  annotations:
    phaseline.io/derive-acl: "false" # an ACL needs Tsuru, to find the apps that are bound
spec:
  planName: small
  replicas: 2
  binds: # the first one serves /
    - name: storefront
      host: storefront:8080
  locations:
    - path: /api/
      destination: orders:8080
    - path: = /robots.txt
      content:
        value: 'return 200 "User-agent: *\n";'
  blocks:
    server:
      value: add_header X-Served-By {{ .Instance.Name }};
  enablePodDisruptionBudget: true
---
# An instance needs a plan, which an administrator usually supplies.
apiVersion: extensions.tsuru.io/v1alpha1
kind: RpaasPlan
metadata:
  name: small
spec:
  image: tsuru/nginx-tsuru:1.26.3
  resources:
    limits:
      memory: 128Mi
---
# nginx starts only if the names of its backends resolve.
apiVersion: v1
kind: Service
metadata:
  name: storefront
spec:
  selector: {app: storefront}
  ports: [{port: 8080}]
---
apiVersion: v1
kind: Service
metadata:
  name: orders
spec:
  selector: {app: orders}
  ports: [{port: 8080}]
