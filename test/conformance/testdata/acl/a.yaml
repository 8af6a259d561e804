apiVersion: extensions.tsuru.io/v1alpha1
kind: ACL
metadata: {name: web}
spec:
  source: {tsuruApp: web}
  destinations:
    - {ruleID: name, externalDNS: {name: a.test}}
    - {ruleID: app, tsuruApp: orders}
