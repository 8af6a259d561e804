apiVersion: extensions.tsuru.io/v1alpha1
kind: RpaasInstance
metadata: {name: shop}
spec:
  planName: small
  binds: [{name: front, host: "front:8080"}]
  enablePodDisruptionBudget: true
  tlsSessionResumption: {sessionTicket: {}}
