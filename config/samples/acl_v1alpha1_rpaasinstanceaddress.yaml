# The operator makes one for each rpaas instance that an ACL names, and asks Tsuru for it.
apiVersion: extensions.tsuru.io/v1alpha1
kind: RpaasInstanceAddress
metadata:
  name: rpaas-shop
spec:
  serviceName: rpaas
  instance: shop
