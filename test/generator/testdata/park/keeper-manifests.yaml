apiVersion: apps/v1
kind: Deployment
metadata:
  name: keeper # +operator-builder:field:parent=metadata.name,type=string
spec:
  selector: {matchLabels: {app: keeper}}
  template:
    metadata: {labels: {app: keeper}}
    spec:
      containers:
        - name: keeper
          image: app:first # +operator-builder:collection:field:name=image,type=string,default="app:first"
