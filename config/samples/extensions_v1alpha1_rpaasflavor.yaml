apiVersion: extensions.tsuru.io/v1alpha1
kind: RpaasFlavor
metadata:
  name: spread
spec:
  description: At least three pods, across zones
  instanceTemplate: # wins over the spec of each instance that lists this flavor
    autoscale:
      minReplicas: 3
      maxReplicas: 12
      targetCPUUtilizationPercentage: 70
    podTemplate:
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: topology.kubernetes.io/zone
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels:
              nginx.tsuru.io/resource-name: "{{ .Name }}"
