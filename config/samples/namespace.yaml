# PlatformOperators waits for its namespace and never creates it.
apiVersion: v1
kind: Namespace
metadata:
  name: tbd-operators-system
