apiVersion: templating.flanksource.com/v1
kind: REST
metadata: {name: listing}
spec:
  update: {method: PUT, url: "SERVER/listings/shop", body: open, status: {id: "{{ .response.id }}"}}
  remove: {method: DELETE, url: "SERVER/listings/{{ .status.id }}"}
