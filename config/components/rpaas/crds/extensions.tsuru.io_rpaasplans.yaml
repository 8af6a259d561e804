---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    controller-gen.kubebuilder.io/version: v0.23.0
    helm.sh/resource-policy: keep
    kustomize.toolkit.fluxcd.io/prune: disabled
  labels:
    phaseline.io/keep: "true"
  name: rpaasplans.extensions.tsuru.io
spec:
  group: extensions.tsuru.io
  names:
    kind: RpaasPlan
    listKind: RpaasPlanList
    plural: rpaasplans
    singular: rpaasplan
  scope: Namespaced
  versions:
  - name: v1alpha1
    schema:
      openAPIV3Schema:
        description: RpaasPlan is the image, the resources and the settings of nginx
          for the instances that name it.
        properties:
          apiVersion:
            description: |-
              APIVersion defines the versioned schema of this representation of an object.
              Servers should convert recognized schemas to the latest internal value, and
              may reject unrecognized values.
              More info: https://git.k8s.io/community/contributors/devel/sig-architecture/api-conventions.md#resources
            type: string
          kind:
            description: |-
              Kind is a string value representing the REST resource this object represents.
              Servers may infer this from the endpoint the client submits requests to.
              Cannot be updated.
              In CamelCase.
              More info: https://git.k8s.io/community/contributors/devel/sig-architecture/api-conventions.md#types-kinds
            type: string
          metadata:
            type: object
          spec:
            description: RpaasPlanSpec is the spec of a plan, or an instance's part
              of one.
            properties:
              config:
                description: NginxConfig holds the settings of nginx.conf. What is
                  unset is left to nginx.
                properties:
                  cacheEnabled:
                    description: CacheEnabled needs cachePath, and the module cache-purge
                      in the image.
                    type: boolean
                  cacheExtraArgs:
                    description: CacheExtraArgs are more parameters of proxy_cache_path.
                    type: string
                  cacheInactive:
                    description: CacheInactive is how long an entry stays without
                      being asked for, such as 12h.
                    type: string
                  cacheLoaderFiles:
                    description: CacheLoaderFiles is the number of entries that nginx
                      loads at a time when it starts.
                    type: integer
                  cachePath:
                    description: CachePath is where the cache's volume is mounted.
                    type: string
                  cacheSize:
                    anyOf:
                    - type: integer
                    - type: string
                    description: CacheSize is the most that the cache may hold.
                    pattern: ^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\+|-)?[0-9]{1,2}))?$
                    x-kubernetes-int-or-string: true
                  cacheZonePurgeName:
                    description: CacheZonePurgeName is the zone that /purge/ acts
                      on, and defaults to rpaas.
                    type: string
                  cacheZoneSize:
                    anyOf:
                    - type: integer
                    - type: string
                    description: CacheZoneSize defaults to 10Mi.
                    pattern: ^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\+|-)?[0-9]{1,2}))?$
                    x-kubernetes-int-or-string: true
                  httpListenOptions:
                    description: HTTPListenOptions are parameters of the default server's
                      listen directive.
                    type: string
                  httpsListenOptions:
                    description: HTTPSListenOptions are parameters of the first TLS
                      server's.
                    type: string
                  logAdditionalFields:
                    additionalProperties:
                      type: string
                    description: LogAdditionalFields are fields for the JSON access
                      log. Their values may use nginx's variables.
                    type: object
                  logAdditionalHeaders:
                    description: LogAdditionalHeaders are request headers for the
                      JSON access log.
                    items:
                      type: string
                    type: array
                  logFormat:
                    description: LogFormat replaces the JSON access log. It has to
                      bring its own quotes.
                    type: string
                  logFormatEscape:
                    description: 'LogFormatEscape is how the variables in logFormat
                      are escaped: default, json or none.'
                    type: string
                  logFormatName:
                    description: LogFormatName defaults to rpaasv2.
                    type: string
                  mapHashBucketSize:
                    description: MapHashBucketSize is for templates.
                    type: integer
                  mapHashMaxSize:
                    description: MapHashMaxSize is for templates.
                    type: integer
                  resolverAddresses:
                    description: ResolverAddresses are the name servers that nginx
                      asks.
                    items:
                      type: string
                    type: array
                  resolverTTL:
                    description: ResolverTTL is how long their answers are kept, such
                      as 30s.
                    type: string
                  syslogEnabled:
                    description: SyslogEnabled sends the logs to a syslog server,
                      and needs syslogServerAddress.
                    type: boolean
                  syslogFacility:
                    description: SyslogFacility is the facility of the messages, such
                      as local7.
                    type: string
                  syslogServerAddress:
                    description: SyslogServerAddress is the host of that server, with
                      or without a port.
                    type: string
                  syslogTag:
                    description: SyslogTag is the tag of the messages.
                    type: string
                  templateExtraVars:
                    additionalProperties:
                      type: string
                    description: TemplateExtraVars are for templates.
                    type: object
                  upstreamKeepalive:
                    description: UpstreamKeepalive is the number of idle connections
                      that a worker keeps to each backend.
                    type: integer
                  user:
                    description: User is the account that the worker processes run
                      as.
                    type: string
                  vtsEnabled:
                    description: VTSEnabled serves metrics, and needs the module vhost-traffic-status
                      in the image.
                    type: boolean
                  vtsStatusHistogramBuckets:
                    description: VTSStatusHistogramBuckets are the bounds of the histogram
                      of request times, in seconds between spaces.
                    type: string
                  workerConnections:
                    description: WorkerConnections is the number of connections that
                      a worker may have open.
                    type: integer
                  workerProcesses:
                    description: WorkerProcesses is the number of workers in each
                      pod.
                    type: integer
                type: object
              default:
                description: Default is for the programs that create instances.
                type: boolean
              description:
                description: Description is for people.
                type: string
              image:
                description: Image is that of the nginx container.
                type: string
              resources:
                description: Resources are those of the nginx container.
                properties:
                  claims:
                    description: |-
                      Claims lists the names of resources, defined in spec.resourceClaims,
                      that are used by this container.

                      This field depends on the
                      DynamicResourceAllocation feature gate.

                      This field is immutable. It can only be set for containers.
                    items:
                      description: ResourceClaim references one entry in PodSpec.ResourceClaims.
                      properties:
                        name:
                          description: |-
                            Name must match the name of one entry in pod.spec.resourceClaims of
                            the Pod where this field is used. It makes that resource available
                            inside a container.
                          type: string
                        request:
                          description: |-
                            Request is the name chosen for a request in the referenced claim.
                            If empty, everything from the claim is made available, otherwise
                            only the result of this request.
                          type: string
                      required:
                      - name
                      type: object
                    type: array
                    x-kubernetes-list-map-keys:
                    - name
                    x-kubernetes-list-type: map
                  limits:
                    additionalProperties:
                      anyOf:
                      - type: integer
                      - type: string
                      pattern: ^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\+|-)?[0-9]{1,2}))?$
                      x-kubernetes-int-or-string: true
                    description: |-
                      Limits describes the maximum amount of compute resources allowed.
                      More info: https://kubernetes.io/docs/concepts/configuration/manage-resources-containers/
                    type: object
                  requests:
                    additionalProperties:
                      anyOf:
                      - type: integer
                      - type: string
                      pattern: ^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\+|-)?[0-9]{1,2}))?$
                      x-kubernetes-int-or-string: true
                    description: |-
                      Requests describes the minimum amount of compute resources required.
                      If Requests is omitted for a container, it defaults to Limits if that is explicitly specified,
                      otherwise to an implementation-defined value. Requests cannot exceed Limits.
                      More info: https://kubernetes.io/docs/concepts/configuration/manage-resources-containers/
                    type: object
                type: object
              template:
                description: Template is a Go template that replaces the built-in
                  nginx.conf.
                properties:
                  value:
                    description: Value is the text itself.
                    type: string
                  valueFrom:
                    description: ValueFrom counts if value is empty.
                    properties:
                      configMapKeyRef:
                        description: 'ConfigMapKeyRef has to exist, unless it says
                          that it is optional: then what is missing is empty text.'
                        properties:
                          key:
                            description: |-
                              The key to select from the ConfigMap's Data field.
                              Keys in the BinaryData field are not currently propagated to container env vars.
                            type: string
                          name:
                            default: ""
                            description: |-
                              Name of the referent.
                              This field is effectively required, but due to backwards compatibility is
                              allowed to be empty. Instances of this type with an empty value here are
                              almost certainly wrong.
                              More info: https://kubernetes.io/docs/concepts/overview/working-with-objects/names/#names
                            type: string
                          optional:
                            description: Specify whether the ConfigMap or its key
                              must be defined
                            type: boolean
                        required:
                        - key
                        type: object
                        x-kubernetes-map-type: atomic
                      namespace:
                        description: |-
                          Namespace defaults to that of the instance, or for a plan's template to that of the plan.
                          Another has to name the instance's in its annotation phaseline.io/readable-from.
                        type: string
                    type: object
                type: object
            type: object
        type: object
    served: true
    storage: true
    subresources:
      status: {}
