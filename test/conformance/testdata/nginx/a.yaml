{apiVersion: nginx.tsuru.io/v1alpha1, kind: Nginx, metadata: {name: edge}, spec: {image: "nginx:1", replicas: 2, ingress: {}}}
