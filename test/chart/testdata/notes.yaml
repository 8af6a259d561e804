apiVersion: v1
kind: ConfigMap
metadata:
  name: notes # +phaseline:value=`self.metadata.name + "-notes"`
  annotations: {child.phaseline.io/after: deployment}
data:
  team: nobody # +operator-builder:field:name=team,type=string,default=nobody
  address: "" # +phaseline:value=`children.service.spec.clusterIP`
  tag: "" # +phaseline:value=`self.spec.image.tag`
