apiVersion: cloud.redhat.com/v1alpha1
kind: NamespaceReservation
metadata:
  name: reservation-sample
spec:
  requester: demo
  pool: default
  duration: 1h # raise it to extend; 0s releases
