{apiVersion: v1, kind: Secret, metadata: {name: own, annotations: {qontract.integration: openshift-vault-secrets}}, stringData: {key: value}}
