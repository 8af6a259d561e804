apiVersion: extensions.tsuru.io/v1alpha1
kind: RpaasInstance
metadata: {name: shop}
spec:
  planName: small
  binds: [{name: front, host: "front:9090"}]
  files: [{name: robots.txt, configMap: {name: robots, key: text}}]
  tlsSessionResumption: {sessionTicket: {}}
