apiVersion: v1
kind: ConfigMap
metadata:
  name: map # +operator-builder:field:parent=metadata.name,type=string
data:
  zoo: a # +operator-builder:collection:field:parent=metadata.name,type=string
  city: b # +operator-builder:collection:field:name=city,type=string,default=Oslo
