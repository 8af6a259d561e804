# A source for the sample Template.
apiVersion: v1
kind: Namespace
metadata:
  name: team-blue
  labels:
    team: blue
