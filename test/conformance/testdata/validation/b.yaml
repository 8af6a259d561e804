{apiVersion: extensions.tsuru.io/v1alpha1, kind: RpaasValidation, metadata: {name: trial}, spec: {planName: small, blocks: {http: {value: 'gzip off;'}}}}
