apiVersion: cloud.redhat.com/v1alpha1
kind: NamespacePool
metadata:
  name: default # where a reservation looks unless it names another
spec:
  size: 2 # all else is optional
  sizeLimit: 10
  maxDuration: 72h
  resourcequotas:
    items:
      - metadata:
          name: pods
        spec:
          hard:
            pods: "20"
  resources:
    - apiVersion: v1
      kind: ConfigMap
      metadata:
        name: endpoints
      data:
        api: http://api.${NAMESPACE}.svc
