apiVersion: nginx.tsuru.io/v1alpha1
kind: Nginx
metadata:
  name: nginx-sample
spec:
  replicas: 2
  image: nginx:stable
  healthcheckPath: /healthz
  config:
    kind: Inline
    value: |
      events {}
      http {
        server {
          listen 8080;
          location = /healthz { return 200 "ok\n"; }
          location / { return 200 "hello\n"; }
        }
      }
