apiVersion: meals.test.phaseline.io/v1
kind: Meal
metadata:
  name: lunch # +operator-builder:field:parent=metadata.name,type=string
  annotations:
    operator-builder.nukleros.io/ready-path: .status.served
    operator-builder.nukleros.io/ready-value: "true"
