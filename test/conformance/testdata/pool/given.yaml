{apiVersion: v1, kind: Secret, metadata: {name: registry, annotations: {qontract.integration: openshift-vault-secrets}}, stringData: {key: value}}
