global:
  region: south
tags:
  extras: false

# -- How many pods serve the shop.
replicas: 1
image:
  repository: shop
  ## @param image.tag The version of the shop.
  tag: "2.1"
fullnameOverride: ""
namespaceOverride: ""
greeting: Welcome to {{ .Release.Name }} # It passes through tpl.
maxUnavailable: 1
cacheBytes: 2000000
resources:
  requests: {cpu: 1}
podLabels: {tier: web}
commonLabels: {}
commonAnnotations: {}
nodeName:
users: []
licence: free
# The name of a ConfigMap with the key colour.
theme: ""

tls:
  enabled: false
  hosts: [shop.example]
persistence:
  enabled: false
rbac:
  create: false
  ownRole: true
  existingRole: ""
  rules: []
  watchesSecrets: false
ingressClass:
  enabled: false
  controller: corp.example/shop
hooks:
  enabled: false
widget: false
extraObjects: []

sessions:
  enabled: true
  megabytes: 32
