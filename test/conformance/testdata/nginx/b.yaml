{apiVersion: nginx.tsuru.io/v1alpha1, kind: Nginx, metadata: {name: edge}, spec: {image: "nginx:2", replicas: 3}}
