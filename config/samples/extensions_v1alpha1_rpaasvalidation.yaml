apiVersion: extensions.tsuru.io/v1alpha1
kind: RpaasValidation
metadata:
  name: shop # the instance that would get this spec; it need not exist
spec:
  planName: stock
  blocks:
    http:
      value: client_max_body_size 20m;
---
apiVersion: extensions.tsuru.io/v1alpha1
kind: RpaasPlan
metadata:
  name: stock
spec:
  image: nginx:stable
