# The operator makes an entry for each host that an ACL names. Write one yourself to add addresses,
# or to say what a wildcard stands for.
apiVersion: extensions.tsuru.io/v1alpha1
kind: ACLDNSEntry
metadata:
  name: any.example.test
spec:
  host: "*.example.test"
  additionalIPs:
    - 198.51.100.0/24
