apiVersion: extensions.tsuru.io/v1alpha1
kind: ACL
metadata:
  name: web
spec:
  source:
    tsuruApp: web # the pods labelled tsuru.io/app-name=web
  destinations: # all else is denied
    - ruleID: database
      externalIP:
        ip: 192.0.2.0/28
        ports:
          - protocol: tcp
            number: 5432
    - ruleID: neighbours
      tsuruAppPool: main
