apiVersion: after.test.phaseline.io/v1
kind: Echo
metadata:
  name: echo
spec:
  text: a # +operator-builder:field:name=a.bC.text,type=string,default=a,description="+build */ `quoted`"
  count: 1 # +operator-builder:field:name=aB.c.count,type=int,default=1
  enabled: true # +operator-builder:field:name=type,type=bool,default=true
  ratio: 1.5 # +operator-builder:field:name=deep-copy,type=float,default=1.5
  list: [a] # +operator-builder:field:name=list,type=stringArray,default=a
  pairs: {a: b} # +operator-builder:field:name=pairs,type=stringMap,default=a=b
  free: [{a: 1}] # +operator-builder:field:name=free,type=any
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: echos.after.test.phaseline.io
spec:
  group: after.test.phaseline.io
  scope: Cluster
  names: {kind: Echo, plural: echos}
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}
