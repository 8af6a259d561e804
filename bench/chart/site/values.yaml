replicas: 2
message: ""
image: {repository: site, tag: ""}
resources:
  requests: {cpu: 50m, memory: 64Mi}
