apiVersion: extensions.tsuru.io/v1alpha1
kind: ACL
metadata: {name: web}
spec:
  source: {tsuruApp: web}
  destinations:
    - {ruleID: name, externalDNS: {name: b.test}}
    - {ruleID: proxy, rpaasInstance: {serviceName: rpaas, instance: proxy}}
