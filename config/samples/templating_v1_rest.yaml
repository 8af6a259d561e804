apiVersion: templating.flanksource.com/v1
kind: REST
metadata:
  name: rest-sample
spec:
  headers:
    Content-Type: application/json
  update: # once for each change of the spec
    method: POST
    url: http://registry.example.com/services
    body: '{"name": "{{ .metadata.name }}"}'
    status:
      id: "{{ .response.id }}"
  remove: # on deletion
    method: DELETE
    url: http://registry.example.com/services/{{ .status.id }}
