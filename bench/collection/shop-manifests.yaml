apiVersion: v1
kind: ConfigMap
metadata:
  name: NAME-shop # +operator-builder:field:parent=metadata.name,type=string,replace=NAME
data:
  message: hello # +operator-builder:field:name=message,type=string
