apiVersion: extensions.tsuru.io/v1alpha1
kind: RpaasPlan
metadata:
  name: caching
spec:
  description: Two workers and a cache in memory
  image: tsuru/nginx-tsuru:1.26.3
  resources:
    requests:
      cpu: 250m
    limits:
      memory: 512Mi
  config:
    workerProcesses: 2
    upstreamKeepalive: 32
    cacheEnabled: true
    cachePath: /var/cache/nginx/rpaas
    cacheSize: 256Mi
