{apiVersion: v1, kind: Namespace, metadata: {name: tbd-operators-system}}
