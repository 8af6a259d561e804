# The operator makes one for each app that an ACL names, and asks Tsuru for it. Write one yourself to add addresses.
apiVersion: extensions.tsuru.io/v1alpha1
kind: TsuruAppAddress
metadata:
  name: orders
spec:
  name: orders
  additionalIPs:
    - 203.0.113.7
