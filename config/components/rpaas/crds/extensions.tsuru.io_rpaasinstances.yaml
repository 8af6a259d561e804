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
  name: rpaasinstances.extensions.tsuru.io
spec:
  group: extensions.tsuru.io
  names:
    kind: RpaasInstance
    listKind: RpaasInstanceList
    plural: rpaasinstances
    shortNames:
    - rpaas
    singular: rpaasinstance
  scope: Namespaced
  versions:
  - additionalPrinterColumns:
    - jsonPath: .spec.suspend
      name: Suspended
      type: boolean
    - jsonPath: .spec.shutdown
      name: Shutdown
      type: boolean
    - jsonPath: .metadata.creationTimestamp
      name: Age
      type: date
    - jsonPath: .status.externalAddresses.ips[*]
      name: IPs
      type: string
    - jsonPath: .status.externalAddresses.hostnames[*]
      name: Hostnames
      type: string
    - jsonPath: .status.conditions[?(@.type=="Ready")].status
      name: Ready
      type: string
    - jsonPath: .status.conditions[?(@.type=="Ready")].reason
      name: Reason
      type: string
    name: v1alpha1
    schema:
      openAPIV3Schema:
        description: RpaasInstance is one team's fleet of nginx, shaped by a plan
          and by flavors.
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
            description: |-
              RpaasInstanceSpec is the spec of an instance or a validation, and a flavor's part of one.
              Users' templates rely on the Go names of all that is in it.
            properties:
              allowedUpstreams:
                description: AllowedUpstreams are for templates, and for the ACL that
                  is derived from the instance.
                items:
                  description: AllowedUpstream is an address that an instance may
                    connect to.
                  properties:
                    host:
                      description: Host is a host name, an address or a CIDR.
                      type: string
                    port:
                      description: Port is the port to connect to. Without it, all
                        are allowed.
                      type: integer
                  type: object
                type: array
              autoscale:
                description: RpaasInstanceAutoscaleSpec is active if both bounds are
                  above 0 and it has a target or a schedule.
                properties:
                  behavior:
                    description: AutoscaleBehavior says how fast an instance scales.
                    properties:
                      scaleDown:
                        description: ScaleDownBehavior says how fast an instance shrinks.
                        properties:
                          percentPolicyValue:
                            description: PercentPolicyValue is the share of pods that
                              may go in a minute.
                            format: int32
                            maximum: 2147483647
                            minimum: -2147483648
                            type: integer
                          stabilizationWindowSeconds:
                            description: StabilizationWindowSeconds is how long the
                              load has to stay low before pods go.
                            format: int32
                            maximum: 2147483647
                            minimum: -2147483648
                            type: integer
                          unitsPolicyValue:
                            description: UnitsPolicyValue is the number of pods that
                              may go in a minute.
                            format: int32
                            maximum: 2147483647
                            minimum: -2147483648
                            type: integer
                        type: object
                    type: object
                  kedaOptions:
                    description: AutoscaleKEDAOptions says how KEDA scales an instance.
                    properties:
                      enabled:
                        description: Enabled lets KEDA scale the instance by requests
                          and schedules.
                        type: boolean
                      pollingInterval:
                        description: PollingInterval is in seconds.
                        format: int32
                        maximum: 2147483647
                        minimum: -2147483648
                        type: integer
                      prometheusServerAddress:
                        description: PrometheusServerAddress is the URL at which KEDA
                          asks for the requests per second.
                        type: string
                      rpsAuthenticationRef:
                        description: AuthenticationRef names a TriggerAuthentication
                          or a ClusterTriggerAuthentication of KEDA.
                        properties:
                          kind:
                            description: Kind is TriggerAuthentication, which is KEDA's
                              default, or ClusterTriggerAuthentication.
                            type: string
                          name:
                            description: Name is that of the object.
                            type: string
                        required:
                        - name
                        type: object
                      rpsQueryTemplate:
                        description: RPSQueryTemplate is a Go template on the merged
                          instance, and gives the query for its requests per second.
                        type: string
                      timezone:
                        description: Timezone is that of the schedules which name
                          none.
                        type: string
                    type: object
                  maxReplicas:
                    description: MaxReplicas is the greatest number of pods.
                    format: int32
                    maximum: 2147483647
                    minimum: -2147483648
                    type: integer
                  minReplicas:
                    description: MinReplicas is the least number of pods.
                    format: int32
                    maximum: 2147483647
                    minimum: -2147483648
                    type: integer
                  schedules:
                    description: Schedules need KEDA.
                    items:
                      description: ScheduledWindow raises the least number of pods
                        for a time.
                      properties:
                        end:
                          description: End is a cron expression.
                          type: string
                        minReplicas:
                          description: MinReplicas is the least number of pods from
                            start to end.
                          format: int32
                          maximum: 2147483647
                          minimum: -2147483648
                          type: integer
                        start:
                          description: Start is a cron expression.
                          type: string
                        timezone:
                          description: Timezone defaults to that of kedaOptions, and
                            then to UTC.
                          type: string
                      required:
                      - end
                      - minReplicas
                      - start
                      type: object
                    type: array
                  targetCPUUtilizationPercentage:
                    description: TargetCPUUtilizationPercentage is the average use
                      of CPU to aim for, as a share of the request.
                    format: int32
                    maximum: 2147483647
                    minimum: -2147483648
                    type: integer
                  targetMemoryUtilizationPercentage:
                    description: TargetMemoryUtilizationPercentage is the average
                      use of memory to aim for, as a share of the request.
                    format: int32
                    maximum: 2147483647
                    minimum: -2147483648
                    type: integer
                  targetRequestsPerSecond:
                    description: TargetRequestsPerSecond is for each pod, and needs
                      KEDA.
                    format: int32
                    maximum: 2147483647
                    minimum: -2147483648
                    type: integer
                required:
                - maxReplicas
                type: object
              binds:
                description: Binds are the backends. The first one serves /.
                items:
                  description: Bind is a backend of an instance.
                  properties:
                    host:
                      description: Host is a host name or an address, with or without
                        a port.
                      type: string
                    name:
                      description: Name is that of the app behind the host.
                      type: string
                  required:
                  - host
                  - name
                  type: object
                type: array
              blocks:
                additionalProperties:
                  description: Value is text, in place or in a ConfigMap.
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
                description: |-
                  Blocks are snippets of nginx.conf, and Go templates, under the keys root, http, server, lua-server and
                  lua-worker.
                type: object
              certificateSpec:
                description: CertificateSpec goes into each of those.
                properties:
                  privateKey:
                    description: CertificatePrivateKey says how the key of a certificate
                      is made.
                    properties:
                      algorithm:
                        description: Algorithm is the type of the key.
                        enum:
                        - RSA
                        - ECDSA
                        - Ed25519
                        type: string
                      encoding:
                        description: Encoding is the format in which the key is stored.
                        enum:
                        - PKCS1
                        - PKCS8
                        type: string
                      rotationPolicy:
                        description: RotationPolicy says whether each renewal gets
                          a new key.
                        enum:
                        - Never
                        - Always
                        type: string
                      size:
                        description: Size is that of the key in bits, which Ed25519
                          ignores.
                        type: integer
                    type: object
                  revisionHistoryLimit:
                    description: RevisionHistoryLimit is the number of CertificateRequests
                      that cert-manager keeps.
                    format: int32
                    maximum: 2147483647
                    minimum: -2147483648
                    type: integer
                  subject:
                    description: X509Subject is the subject of a certificate.
                    properties:
                      countries:
                        description: Countries are the values of its attribute C.
                        items:
                          type: string
                        type: array
                      localities:
                        description: Localities are the values of its attribute L,
                          the cities.
                        items:
                          type: string
                        type: array
                      organizationalUnits:
                        description: OrganizationalUnits are the values of its attribute
                          OU.
                        items:
                          type: string
                        type: array
                      organizations:
                        description: Organizations are the values of its attribute
                          O.
                        items:
                          type: string
                        type: array
                      postalCodes:
                        description: PostalCodes are the values of its attribute postalCode.
                        items:
                          type: string
                        type: array
                      provinces:
                        description: Provinces are the values of its attribute ST,
                          the states or provinces.
                        items:
                          type: string
                        type: array
                      serialNumber:
                        description: SerialNumber is that of the subject, not of the
                          certificate.
                        type: string
                      streetAddresses:
                        description: StreetAddresses are the values of its attribute
                          STREET.
                        items:
                          type: string
                        type: array
                    type: object
                type: object
              configHistoryLimit:
                description: ConfigHistoryLimit is the number of config ConfigMaps
                  to keep. Unset or below 1 means 10.
                type: integer
              dns:
                description: DNS has external-dns publish the Service as NAME.ZONE.
                properties:
                  ttl:
                    description: TTL is in seconds.
                    format: int32
                    maximum: 2147483647
                    minimum: -2147483648
                    type: integer
                  zone:
                    description: Zone is the domain in which the instance gets the
                      host name NAME.ZONE.
                    type: string
                required:
                - zone
                type: object
              dynamicCertificates:
                description: DynamicCertificates are issued by cert-manager.
                properties:
                  certManager:
                    description: CertManager is the first request.
                    properties:
                      dnsNames:
                        description: DNSNames are the host names that the certificate
                          is for.
                        items:
                          type: string
                        type: array
                      dnsNamesDefault:
                        description: DNSNamesDefault adds the instance's name in dns.zone.
                        type: boolean
                      ignoreCertificateSpec:
                        description: IgnoreCertificateSpec leaves out the instance's
                          certificateSpec.
                        type: boolean
                      ipAddresses:
                        description: IPAddresses are the addresses that the certificate
                          is for.
                        items:
                          type: string
                        type: array
                      issuer:
                        description: Issuer is an Issuer or a ClusterIssuer, or an
                          external one as NAME.KIND.GROUP.
                        type: string
                      name:
                        description: Name defaults to cert-manager-ISSUER.
                        type: string
                    type: object
                  certManagerRequests:
                    description: CertManagerRequests are the others.
                    items:
                      description: CertManager is a request for a certificate.
                      properties:
                        dnsNames:
                          description: DNSNames are the host names that the certificate
                            is for.
                          items:
                            type: string
                          type: array
                        dnsNamesDefault:
                          description: DNSNamesDefault adds the instance's name in
                            dns.zone.
                          type: boolean
                        ignoreCertificateSpec:
                          description: IgnoreCertificateSpec leaves out the instance's
                            certificateSpec.
                          type: boolean
                        ipAddresses:
                          description: IPAddresses are the addresses that the certificate
                            is for.
                          items:
                            type: string
                          type: array
                        issuer:
                          description: Issuer is an Issuer or a ClusterIssuer, or
                            an external one as NAME.KIND.GROUP.
                          type: string
                        name:
                          description: Name defaults to cert-manager-ISSUER.
                          type: string
                      type: object
                    type: array
                type: object
              enablePodDisruptionBudget:
                description: EnablePodDisruptionBudget lets evictions take at most
                  10% of the pods at a time.
                type: boolean
              extraFiles:
                description: ExtraFiles is the older form of files, and counts only
                  without them.
                properties:
                  files:
                    additionalProperties:
                      type: string
                    description: Files maps its keys to paths. Unset, every key is
                      a file of its own name.
                    type: object
                  name:
                    description: Name is that of the ConfigMap.
                    type: string
                required:
                - name
                type: object
              files:
                description: Files are mounted under /etc/nginx/extra_files.
                items:
                  description: File is a key of a ConfigMap, mounted as a file.
                  properties:
                    configMap:
                      description: Selects a key from a ConfigMap.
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
                          description: Specify whether the ConfigMap or its key must
                            be defined
                          type: boolean
                      required:
                      - key
                      type: object
                      x-kubernetes-map-type: atomic
                    name:
                      description: Name is the file's, under /etc/nginx/extra_files.
                      type: string
                  required:
                  - name
                  type: object
                type: array
              flavors:
                description: Flavors are laid over this spec in order, after the default
                  flavors.
                items:
                  type: string
                type: array
              ingress:
                description: NginxIngress is what can be said of the Ingress.
                properties:
                  annotations:
                    additionalProperties:
                      type: string
                    description: Annotations go on the Ingress.
                    type: object
                  ingressClassName:
                    description: IngressClassName chooses the controller that serves
                      it.
                    type: string
                  labels:
                    additionalProperties:
                      type: string
                    description: Labels go on the Ingress.
                    type: object
                type: object
              lifecycle:
                description: NginxLifecycle holds the hooks of the nginx container.
                properties:
                  postStart:
                    description: PostStart runs once nginx -t has passed.
                    properties:
                      exec:
                        description: ExecAction describes a "run in container" action.
                        properties:
                          command:
                            description: |-
                              Command is the command line to execute inside the container, the working directory for the
                              command  is root ('/') in the container's filesystem. The command is simply exec'd, it is
                              not run inside a shell, so traditional shell instructions ('|', etc) won't work. To use
                              a shell, you need to explicitly call out to that shell.
                              Exit status of 0 is treated as live/healthy and non-zero is unhealthy.
                            items:
                              type: string
                            type: array
                            x-kubernetes-list-type: atomic
                        type: object
                    type: object
                  preStop:
                    description: NginxLifecycleHandler is a hook.
                    properties:
                      exec:
                        description: ExecAction describes a "run in container" action.
                        properties:
                          command:
                            description: |-
                              Command is the command line to execute inside the container, the working directory for the
                              command  is root ('/') in the container's filesystem. The command is simply exec'd, it is
                              not run inside a shell, so traditional shell instructions ('|', etc) won't work. To use
                              a shell, you need to explicitly call out to that shell.
                              Exit status of 0 is treated as live/healthy and non-zero is unhealthy.
                            items:
                              type: string
                            type: array
                            x-kubernetes-list-type: atomic
                        type: object
                    type: object
                type: object
              locations:
                description: Locations are the routes.
                items:
                  description: Location is a route.
                  properties:
                    content:
                      description: Content is the literal body of the location. Beside
                        a destination, it follows the directives that proxy.
                      properties:
                        value:
                          description: Value is the text itself.
                          type: string
                        valueFrom:
                          description: ValueFrom counts if value is empty.
                          properties:
                            configMapKeyRef:
                              description: 'ConfigMapKeyRef has to exist, unless it
                                says that it is optional: then what is missing is
                                empty text.'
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
                                  description: Specify whether the ConfigMap or its
                                    key must be defined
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
                    destination:
                      description: Destination is the host, with or without a port,
                        that gets the requests, without the path's prefix.
                      type: string
                    forceHTTPS:
                      description: ForceHTTPS redirects plain HTTP.
                      type: boolean
                    path:
                      description: Path is what follows the word location in nginx.conf,
                        with its modifier if it has one.
                      type: string
                    serverName:
                      description: ServerName limits the route to one host name.
                      type: string
                  required:
                  - path
                  type: object
                type: array
              planName:
                description: PlanName names the RpaasPlan.
                type: string
              planNamespace:
                description: |-
                  PlanNamespace holds the plan and the flavors. It defaults to the instance's namespace.
                  Another has to name the instance's in its annotation phaseline.io/readable-from.
                type: string
              planTemplate:
                description: PlanTemplate is laid over the plan.
                properties:
                  config:
                    description: NginxConfig holds the settings of nginx.conf. What
                      is unset is left to nginx.
                    properties:
                      cacheEnabled:
                        description: CacheEnabled needs cachePath, and the module
                          cache-purge in the image.
                        type: boolean
                      cacheExtraArgs:
                        description: CacheExtraArgs are more parameters of proxy_cache_path.
                        type: string
                      cacheInactive:
                        description: CacheInactive is how long an entry stays without
                          being asked for, such as 12h.
                        type: string
                      cacheLoaderFiles:
                        description: CacheLoaderFiles is the number of entries that
                          nginx loads at a time when it starts.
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
                        description: HTTPListenOptions are parameters of the default
                          server's listen directive.
                        type: string
                      httpsListenOptions:
                        description: HTTPSListenOptions are parameters of the first
                          TLS server's.
                        type: string
                      logAdditionalFields:
                        additionalProperties:
                          type: string
                        description: LogAdditionalFields are fields for the JSON access
                          log. Their values may use nginx's variables.
                        type: object
                      logAdditionalHeaders:
                        description: LogAdditionalHeaders are request headers for
                          the JSON access log.
                        items:
                          type: string
                        type: array
                      logFormat:
                        description: LogFormat replaces the JSON access log. It has
                          to bring its own quotes.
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
                        description: ResolverTTL is how long their answers are kept,
                          such as 30s.
                        type: string
                      syslogEnabled:
                        description: SyslogEnabled sends the logs to a syslog server,
                          and needs syslogServerAddress.
                        type: boolean
                      syslogFacility:
                        description: SyslogFacility is the facility of the messages,
                          such as local7.
                        type: string
                      syslogServerAddress:
                        description: SyslogServerAddress is the host of that server,
                          with or without a port.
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
                        description: User is the account that the worker processes
                          run as.
                        type: string
                      vtsEnabled:
                        description: VTSEnabled serves metrics, and needs the module
                          vhost-traffic-status in the image.
                        type: boolean
                      vtsStatusHistogramBuckets:
                        description: VTSStatusHistogramBuckets are the bounds of the
                          histogram of request times, in seconds between spaces.
                        type: string
                      workerConnections:
                        description: WorkerConnections is the number of connections
                          that a worker may have open.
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
                            description: 'ConfigMapKeyRef has to exist, unless it
                              says that it is optional: then what is missing is empty
                              text.'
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
                                description: Specify whether the ConfigMap or its
                                  key must be defined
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
              podTemplate:
                description: NginxPodTemplate is what can be said of the pods.
                properties:
                  affinity:
                    description: Affinity is a group of affinity scheduling rules.
                    properties:
                      nodeAffinity:
                        properties:
                          preferredDuringSchedulingIgnoredDuringExecution:
                            items:
                              properties:
                                preference:
                                  properties:
                                    matchExpressions:
                                      items:
                                        properties:
                                          key:
                                            type: string
                                          operator:
                                            type: string
                                          values:
                                            items:
                                              type: string
                                            type: array
                                        required:
                                        - key
                                        - operator
                                        type: object
                                      type: array
                                    matchFields:
                                      items:
                                        properties:
                                          key:
                                            type: string
                                          operator:
                                            type: string
                                          values:
                                            items:
                                              type: string
                                            type: array
                                        required:
                                        - key
                                        - operator
                                        type: object
                                      type: array
                                  type: object
                                  x-kubernetes-map-type: atomic
                                weight:
                                  format: int32
                                  maximum: 2147483647
                                  minimum: -2147483648
                                  type: integer
                              required:
                              - preference
                              - weight
                              type: object
                            type: array
                          requiredDuringSchedulingIgnoredDuringExecution:
                            properties:
                              nodeSelectorTerms:
                                items:
                                  properties:
                                    matchExpressions:
                                      items:
                                        properties:
                                          key:
                                            type: string
                                          operator:
                                            type: string
                                          values:
                                            items:
                                              type: string
                                            type: array
                                        required:
                                        - key
                                        - operator
                                        type: object
                                      type: array
                                    matchFields:
                                      items:
                                        properties:
                                          key:
                                            type: string
                                          operator:
                                            type: string
                                          values:
                                            items:
                                              type: string
                                            type: array
                                        required:
                                        - key
                                        - operator
                                        type: object
                                      type: array
                                  type: object
                                  x-kubernetes-map-type: atomic
                                type: array
                            required:
                            - nodeSelectorTerms
                            type: object
                            x-kubernetes-map-type: atomic
                        type: object
                      podAffinity:
                        properties:
                          preferredDuringSchedulingIgnoredDuringExecution:
                            items:
                              properties:
                                podAffinityTerm:
                                  properties:
                                    labelSelector:
                                      properties:
                                        matchExpressions:
                                          items:
                                            properties:
                                              key:
                                                type: string
                                              operator:
                                                type: string
                                              values:
                                                items:
                                                  type: string
                                                type: array
                                            required:
                                            - key
                                            - operator
                                            type: object
                                          type: array
                                        matchLabels:
                                          additionalProperties:
                                            type: string
                                          type: object
                                      type: object
                                      x-kubernetes-map-type: atomic
                                    matchLabelKeys:
                                      items:
                                        type: string
                                      type: array
                                    mismatchLabelKeys:
                                      items:
                                        type: string
                                      type: array
                                    namespaceSelector:
                                      properties:
                                        matchExpressions:
                                          items:
                                            properties:
                                              key:
                                                type: string
                                              operator:
                                                type: string
                                              values:
                                                items:
                                                  type: string
                                                type: array
                                            required:
                                            - key
                                            - operator
                                            type: object
                                          type: array
                                        matchLabels:
                                          additionalProperties:
                                            type: string
                                          type: object
                                      type: object
                                      x-kubernetes-map-type: atomic
                                    namespaces:
                                      items:
                                        type: string
                                      type: array
                                    topologyKey:
                                      type: string
                                  required:
                                  - topologyKey
                                  type: object
                                weight:
                                  format: int32
                                  maximum: 2147483647
                                  minimum: -2147483648
                                  type: integer
                              required:
                              - podAffinityTerm
                              - weight
                              type: object
                            type: array
                          requiredDuringSchedulingIgnoredDuringExecution:
                            items:
                              properties:
                                labelSelector:
                                  properties:
                                    matchExpressions:
                                      items:
                                        properties:
                                          key:
                                            type: string
                                          operator:
                                            type: string
                                          values:
                                            items:
                                              type: string
                                            type: array
                                        required:
                                        - key
                                        - operator
                                        type: object
                                      type: array
                                    matchLabels:
                                      additionalProperties:
                                        type: string
                                      type: object
                                  type: object
                                  x-kubernetes-map-type: atomic
                                matchLabelKeys:
                                  items:
                                    type: string
                                  type: array
                                mismatchLabelKeys:
                                  items:
                                    type: string
                                  type: array
                                namespaceSelector:
                                  properties:
                                    matchExpressions:
                                      items:
                                        properties:
                                          key:
                                            type: string
                                          operator:
                                            type: string
                                          values:
                                            items:
                                              type: string
                                            type: array
                                        required:
                                        - key
                                        - operator
                                        type: object
                                      type: array
                                    matchLabels:
                                      additionalProperties:
                                        type: string
                                      type: object
                                  type: object
                                  x-kubernetes-map-type: atomic
                                namespaces:
                                  items:
                                    type: string
                                  type: array
                                topologyKey:
                                  type: string
                              required:
                              - topologyKey
                              type: object
                            type: array
                        type: object
                      podAntiAffinity:
                        properties:
                          preferredDuringSchedulingIgnoredDuringExecution:
                            items:
                              properties:
                                podAffinityTerm:
                                  properties:
                                    labelSelector:
                                      properties:
                                        matchExpressions:
                                          items:
                                            properties:
                                              key:
                                                type: string
                                              operator:
                                                type: string
                                              values:
                                                items:
                                                  type: string
                                                type: array
                                            required:
                                            - key
                                            - operator
                                            type: object
                                          type: array
                                        matchLabels:
                                          additionalProperties:
                                            type: string
                                          type: object
                                      type: object
                                      x-kubernetes-map-type: atomic
                                    matchLabelKeys:
                                      items:
                                        type: string
                                      type: array
                                    mismatchLabelKeys:
                                      items:
                                        type: string
                                      type: array
                                    namespaceSelector:
                                      properties:
                                        matchExpressions:
                                          items:
                                            properties:
                                              key:
                                                type: string
                                              operator:
                                                type: string
                                              values:
                                                items:
                                                  type: string
                                                type: array
                                            required:
                                            - key
                                            - operator
                                            type: object
                                          type: array
                                        matchLabels:
                                          additionalProperties:
                                            type: string
                                          type: object
                                      type: object
                                      x-kubernetes-map-type: atomic
                                    namespaces:
                                      items:
                                        type: string
                                      type: array
                                    topologyKey:
                                      type: string
                                  required:
                                  - topologyKey
                                  type: object
                                weight:
                                  format: int32
                                  maximum: 2147483647
                                  minimum: -2147483648
                                  type: integer
                              required:
                              - podAffinityTerm
                              - weight
                              type: object
                            type: array
                          requiredDuringSchedulingIgnoredDuringExecution:
                            items:
                              properties:
                                labelSelector:
                                  properties:
                                    matchExpressions:
                                      items:
                                        properties:
                                          key:
                                            type: string
                                          operator:
                                            type: string
                                          values:
                                            items:
                                              type: string
                                            type: array
                                        required:
                                        - key
                                        - operator
                                        type: object
                                      type: array
                                    matchLabels:
                                      additionalProperties:
                                        type: string
                                      type: object
                                  type: object
                                  x-kubernetes-map-type: atomic
                                matchLabelKeys:
                                  items:
                                    type: string
                                  type: array
                                mismatchLabelKeys:
                                  items:
                                    type: string
                                  type: array
                                namespaceSelector:
                                  properties:
                                    matchExpressions:
                                      items:
                                        properties:
                                          key:
                                            type: string
                                          operator:
                                            type: string
                                          values:
                                            items:
                                              type: string
                                            type: array
                                        required:
                                        - key
                                        - operator
                                        type: object
                                      type: array
                                    matchLabels:
                                      additionalProperties:
                                        type: string
                                      type: object
                                  type: object
                                  x-kubernetes-map-type: atomic
                                namespaces:
                                  items:
                                    type: string
                                  type: array
                                topologyKey:
                                  type: string
                              required:
                              - topologyKey
                              type: object
                            type: array
                        type: object
                    type: object
                  annotations:
                    additionalProperties:
                      type: string
                    description: Annotations go on each pod.
                    type: object
                  containerSecurityContext:
                    description: ContainerSecurityContext is that of the nginx container.
                    properties:
                      allowPrivilegeEscalation:
                        type: boolean
                      appArmorProfile:
                        properties:
                          localhostProfile:
                            type: string
                          type:
                            type: string
                        required:
                        - type
                        type: object
                      capabilities:
                        properties:
                          add:
                            items:
                              type: string
                            type: array
                          drop:
                            items:
                              type: string
                            type: array
                        type: object
                      privileged:
                        type: boolean
                      procMount:
                        type: string
                      readOnlyRootFilesystem:
                        type: boolean
                      runAsGroup:
                        format: int64
                        type: integer
                      runAsNonRoot:
                        type: boolean
                      runAsUser:
                        format: int64
                        type: integer
                      seLinuxOptions:
                        properties:
                          level:
                            type: string
                          role:
                            type: string
                          type:
                            type: string
                          user:
                            type: string
                        type: object
                      seccompProfile:
                        properties:
                          localhostProfile:
                            type: string
                          type:
                            type: string
                        required:
                        - type
                        type: object
                      windowsOptions:
                        properties:
                          gmsaCredentialSpec:
                            type: string
                          gmsaCredentialSpecName:
                            type: string
                          hostProcess:
                            type: boolean
                          runAsUserName:
                            type: string
                        type: object
                    type: object
                  containers:
                    description: Containers are sidecars.
                    items:
                      description: A single application container that you want to
                        run within a pod.
                      properties:
                        args:
                          items:
                            type: string
                          type: array
                        command:
                          items:
                            type: string
                          type: array
                        env:
                          items:
                            properties:
                              name:
                                type: string
                              value:
                                type: string
                              valueFrom:
                                properties:
                                  configMapKeyRef:
                                    properties:
                                      key:
                                        type: string
                                      name:
                                        default: ""
                                        type: string
                                      optional:
                                        type: boolean
                                    required:
                                    - key
                                    type: object
                                    x-kubernetes-map-type: atomic
                                  fieldRef:
                                    properties:
                                      apiVersion:
                                        type: string
                                      fieldPath:
                                        type: string
                                    required:
                                    - fieldPath
                                    type: object
                                    x-kubernetes-map-type: atomic
                                  fileKeyRef:
                                    properties:
                                      key:
                                        type: string
                                      optional:
                                        default: false
                                        type: boolean
                                      path:
                                        type: string
                                      volumeName:
                                        type: string
                                    required:
                                    - key
                                    - path
                                    - volumeName
                                    type: object
                                    x-kubernetes-map-type: atomic
                                  resourceFieldRef:
                                    properties:
                                      containerName:
                                        type: string
                                      divisor:
                                        anyOf:
                                        - type: integer
                                        - type: string
                                        pattern: ^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\+|-)?[0-9]{1,2}))?$
                                        x-kubernetes-int-or-string: true
                                      resource:
                                        type: string
                                    required:
                                    - resource
                                    type: object
                                    x-kubernetes-map-type: atomic
                                  secretKeyRef:
                                    properties:
                                      key:
                                        type: string
                                      name:
                                        default: ""
                                        type: string
                                      optional:
                                        type: boolean
                                    required:
                                    - key
                                    type: object
                                    x-kubernetes-map-type: atomic
                                type: object
                            required:
                            - name
                            type: object
                          type: array
                        envFrom:
                          items:
                            properties:
                              configMapRef:
                                properties:
                                  name:
                                    default: ""
                                    type: string
                                  optional:
                                    type: boolean
                                type: object
                                x-kubernetes-map-type: atomic
                              prefix:
                                type: string
                              secretRef:
                                properties:
                                  name:
                                    default: ""
                                    type: string
                                  optional:
                                    type: boolean
                                type: object
                                x-kubernetes-map-type: atomic
                            type: object
                          type: array
                        image:
                          type: string
                        imagePullPolicy:
                          type: string
                        lifecycle:
                          properties:
                            postStart:
                              properties:
                                exec:
                                  properties:
                                    command:
                                      items:
                                        type: string
                                      type: array
                                  type: object
                                httpGet:
                                  properties:
                                    host:
                                      type: string
                                    httpHeaders:
                                      items:
                                        properties:
                                          name:
                                            type: string
                                          value:
                                            type: string
                                        required:
                                        - name
                                        - value
                                        type: object
                                      type: array
                                    path:
                                      type: string
                                    port:
                                      anyOf:
                                      - type: integer
                                      - type: string
                                      maximum: 2147483647
                                      minimum: -2147483648
                                      x-kubernetes-int-or-string: true
                                    protocol:
                                      type: string
                                    scheme:
                                      type: string
                                  required:
                                  - port
                                  type: object
                                sleep:
                                  properties:
                                    seconds:
                                      format: int64
                                      type: integer
                                  required:
                                  - seconds
                                  type: object
                                tcpSocket:
                                  properties:
                                    host:
                                      type: string
                                    port:
                                      anyOf:
                                      - type: integer
                                      - type: string
                                      maximum: 2147483647
                                      minimum: -2147483648
                                      x-kubernetes-int-or-string: true
                                  required:
                                  - port
                                  type: object
                              type: object
                            preStop:
                              properties:
                                exec:
                                  properties:
                                    command:
                                      items:
                                        type: string
                                      type: array
                                  type: object
                                httpGet:
                                  properties:
                                    host:
                                      type: string
                                    httpHeaders:
                                      items:
                                        properties:
                                          name:
                                            type: string
                                          value:
                                            type: string
                                        required:
                                        - name
                                        - value
                                        type: object
                                      type: array
                                    path:
                                      type: string
                                    port:
                                      anyOf:
                                      - type: integer
                                      - type: string
                                      maximum: 2147483647
                                      minimum: -2147483648
                                      x-kubernetes-int-or-string: true
                                    protocol:
                                      type: string
                                    scheme:
                                      type: string
                                  required:
                                  - port
                                  type: object
                                sleep:
                                  properties:
                                    seconds:
                                      format: int64
                                      type: integer
                                  required:
                                  - seconds
                                  type: object
                                tcpSocket:
                                  properties:
                                    host:
                                      type: string
                                    port:
                                      anyOf:
                                      - type: integer
                                      - type: string
                                      maximum: 2147483647
                                      minimum: -2147483648
                                      x-kubernetes-int-or-string: true
                                  required:
                                  - port
                                  type: object
                              type: object
                            stopSignal:
                              type: string
                          type: object
                        livenessProbe:
                          properties:
                            exec:
                              properties:
                                command:
                                  items:
                                    type: string
                                  type: array
                              type: object
                            failureThreshold:
                              format: int32
                              maximum: 2147483647
                              minimum: -2147483648
                              type: integer
                            grpc:
                              properties:
                                mode:
                                  type: string
                                port:
                                  format: int32
                                  maximum: 2147483647
                                  minimum: -2147483648
                                  type: integer
                                service:
                                  default: ""
                                  type: string
                              required:
                              - port
                              type: object
                            httpGet:
                              properties:
                                host:
                                  type: string
                                httpHeaders:
                                  items:
                                    properties:
                                      name:
                                        type: string
                                      value:
                                        type: string
                                    required:
                                    - name
                                    - value
                                    type: object
                                  type: array
                                path:
                                  type: string
                                port:
                                  anyOf:
                                  - type: integer
                                  - type: string
                                  maximum: 2147483647
                                  minimum: -2147483648
                                  x-kubernetes-int-or-string: true
                                protocol:
                                  type: string
                                scheme:
                                  type: string
                              required:
                              - port
                              type: object
                            initialDelaySeconds:
                              format: int32
                              maximum: 2147483647
                              minimum: -2147483648
                              type: integer
                            periodSeconds:
                              format: int32
                              maximum: 2147483647
                              minimum: -2147483648
                              type: integer
                            successThreshold:
                              format: int32
                              maximum: 2147483647
                              minimum: -2147483648
                              type: integer
                            tcpSocket:
                              properties:
                                host:
                                  type: string
                                port:
                                  anyOf:
                                  - type: integer
                                  - type: string
                                  maximum: 2147483647
                                  minimum: -2147483648
                                  x-kubernetes-int-or-string: true
                              required:
                              - port
                              type: object
                            terminationGracePeriodSeconds:
                              format: int64
                              type: integer
                            timeoutSeconds:
                              format: int32
                              maximum: 2147483647
                              minimum: -2147483648
                              type: integer
                          type: object
                        name:
                          type: string
                        ports:
                          items:
                            properties:
                              containerPort:
                                format: int32
                                maximum: 2147483647
                                minimum: -2147483648
                                type: integer
                              hostIP:
                                type: string
                              hostPort:
                                format: int32
                                maximum: 2147483647
                                minimum: -2147483648
                                type: integer
                              name:
                                type: string
                              protocol:
                                default: TCP
                                type: string
                            required:
                            - containerPort
                            type: object
                          type: array
                        readinessProbe:
                          properties:
                            exec:
                              properties:
                                command:
                                  items:
                                    type: string
                                  type: array
                              type: object
                            failureThreshold:
                              format: int32
                              maximum: 2147483647
                              minimum: -2147483648
                              type: integer
                            grpc:
                              properties:
                                mode:
                                  type: string
                                port:
                                  format: int32
                                  maximum: 2147483647
                                  minimum: -2147483648
                                  type: integer
                                service:
                                  default: ""
                                  type: string
                              required:
                              - port
                              type: object
                            httpGet:
                              properties:
                                host:
                                  type: string
                                httpHeaders:
                                  items:
                                    properties:
                                      name:
                                        type: string
                                      value:
                                        type: string
                                    required:
                                    - name
                                    - value
                                    type: object
                                  type: array
                                path:
                                  type: string
                                port:
                                  anyOf:
                                  - type: integer
                                  - type: string
                                  maximum: 2147483647
                                  minimum: -2147483648
                                  x-kubernetes-int-or-string: true
                                protocol:
                                  type: string
                                scheme:
                                  type: string
                              required:
                              - port
                              type: object
                            initialDelaySeconds:
                              format: int32
                              maximum: 2147483647
                              minimum: -2147483648
                              type: integer
                            periodSeconds:
                              format: int32
                              maximum: 2147483647
                              minimum: -2147483648
                              type: integer
                            successThreshold:
                              format: int32
                              maximum: 2147483647
                              minimum: -2147483648
                              type: integer
                            tcpSocket:
                              properties:
                                host:
                                  type: string
                                port:
                                  anyOf:
                                  - type: integer
                                  - type: string
                                  maximum: 2147483647
                                  minimum: -2147483648
                                  x-kubernetes-int-or-string: true
                              required:
                              - port
                              type: object
                            terminationGracePeriodSeconds:
                              format: int64
                              type: integer
                            timeoutSeconds:
                              format: int32
                              maximum: 2147483647
                              minimum: -2147483648
                              type: integer
                          type: object
                        resizePolicy:
                          items:
                            properties:
                              resourceName:
                                type: string
                              restartPolicy:
                                type: string
                            required:
                            - resourceName
                            - restartPolicy
                            type: object
                          type: array
                        resources:
                          properties:
                            claims:
                              items:
                                properties:
                                  name:
                                    type: string
                                  request:
                                    type: string
                                required:
                                - name
                                type: object
                              type: array
                            limits:
                              additionalProperties:
                                anyOf:
                                - type: integer
                                - type: string
                                pattern: ^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\+|-)?[0-9]{1,2}))?$
                                x-kubernetes-int-or-string: true
                              type: object
                            requests:
                              additionalProperties:
                                anyOf:
                                - type: integer
                                - type: string
                                pattern: ^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\+|-)?[0-9]{1,2}))?$
                                x-kubernetes-int-or-string: true
                              type: object
                          type: object
                        restartPolicy:
                          type: string
                        restartPolicyRules:
                          items:
                            properties:
                              action:
                                type: string
                              exitCodes:
                                properties:
                                  operator:
                                    type: string
                                  values:
                                    items:
                                      format: int32
                                      maximum: 2147483647
                                      minimum: -2147483648
                                      type: integer
                                    type: array
                                required:
                                - operator
                                type: object
                            required:
                            - action
                            type: object
                          type: array
                        securityContext:
                          properties:
                            allowPrivilegeEscalation:
                              type: boolean
                            appArmorProfile:
                              properties:
                                localhostProfile:
                                  type: string
                                type:
                                  type: string
                              required:
                              - type
                              type: object
                            capabilities:
                              properties:
                                add:
                                  items:
                                    type: string
                                  type: array
                                drop:
                                  items:
                                    type: string
                                  type: array
                              type: object
                            privileged:
                              type: boolean
                            procMount:
                              type: string
                            readOnlyRootFilesystem:
                              type: boolean
                            runAsGroup:
                              format: int64
                              type: integer
                            runAsNonRoot:
                              type: boolean
                            runAsUser:
                              format: int64
                              type: integer
                            seLinuxOptions:
                              properties:
                                level:
                                  type: string
                                role:
                                  type: string
                                type:
                                  type: string
                                user:
                                  type: string
                              type: object
                            seccompProfile:
                              properties:
                                localhostProfile:
                                  type: string
                                type:
                                  type: string
                              required:
                              - type
                              type: object
                            windowsOptions:
                              properties:
                                gmsaCredentialSpec:
                                  type: string
                                gmsaCredentialSpecName:
                                  type: string
                                hostProcess:
                                  type: boolean
                                runAsUserName:
                                  type: string
                              type: object
                          type: object
                        startupProbe:
                          properties:
                            exec:
                              properties:
                                command:
                                  items:
                                    type: string
                                  type: array
                              type: object
                            failureThreshold:
                              format: int32
                              maximum: 2147483647
                              minimum: -2147483648
                              type: integer
                            grpc:
                              properties:
                                mode:
                                  type: string
                                port:
                                  format: int32
                                  maximum: 2147483647
                                  minimum: -2147483648
                                  type: integer
                                service:
                                  default: ""
                                  type: string
                              required:
                              - port
                              type: object
                            httpGet:
                              properties:
                                host:
                                  type: string
                                httpHeaders:
                                  items:
                                    properties:
                                      name:
                                        type: string
                                      value:
                                        type: string
                                    required:
                                    - name
                                    - value
                                    type: object
                                  type: array
                                path:
                                  type: string
                                port:
                                  anyOf:
                                  - type: integer
                                  - type: string
                                  maximum: 2147483647
                                  minimum: -2147483648
                                  x-kubernetes-int-or-string: true
                                protocol:
                                  type: string
                                scheme:
                                  type: string
                              required:
                              - port
                              type: object
                            initialDelaySeconds:
                              format: int32
                              maximum: 2147483647
                              minimum: -2147483648
                              type: integer
                            periodSeconds:
                              format: int32
                              maximum: 2147483647
                              minimum: -2147483648
                              type: integer
                            successThreshold:
                              format: int32
                              maximum: 2147483647
                              minimum: -2147483648
                              type: integer
                            tcpSocket:
                              properties:
                                host:
                                  type: string
                                port:
                                  anyOf:
                                  - type: integer
                                  - type: string
                                  maximum: 2147483647
                                  minimum: -2147483648
                                  x-kubernetes-int-or-string: true
                              required:
                              - port
                              type: object
                            terminationGracePeriodSeconds:
                              format: int64
                              type: integer
                            timeoutSeconds:
                              format: int32
                              maximum: 2147483647
                              minimum: -2147483648
                              type: integer
                          type: object
                        stdin:
                          type: boolean
                        stdinOnce:
                          type: boolean
                        terminationMessagePath:
                          type: string
                        terminationMessagePolicy:
                          type: string
                        tty:
                          type: boolean
                        volumeDevices:
                          items:
                            properties:
                              devicePath:
                                type: string
                              name:
                                type: string
                            required:
                            - devicePath
                            - name
                            type: object
                          type: array
                        volumeMounts:
                          items:
                            properties:
                              bindMountOptions:
                                items:
                                  type: string
                                type: array
                              mountPath:
                                type: string
                              mountPropagation:
                                type: string
                              name:
                                type: string
                              readOnly:
                                type: boolean
                              recursiveReadOnly:
                                type: string
                              subPath:
                                type: string
                              subPathExpr:
                                type: string
                            required:
                            - mountPath
                            - name
                            type: object
                          type: array
                        workingDir:
                          type: string
                      required:
                      - name
                      type: object
                    type: array
                  hostNetwork:
                    description: HostNetwork also moves the default ports to 80 and
                      443.
                    type: boolean
                  initContainers:
                    description: InitContainers run before nginx starts.
                    items:
                      description: A single application container that you want to
                        run within a pod.
                      properties:
                        args:
                          items:
                            type: string
                          type: array
                        command:
                          items:
                            type: string
                          type: array
                        env:
                          items:
                            properties:
                              name:
                                type: string
                              value:
                                type: string
                              valueFrom:
                                properties:
                                  configMapKeyRef:
                                    properties:
                                      key:
                                        type: string
                                      name:
                                        default: ""
                                        type: string
                                      optional:
                                        type: boolean
                                    required:
                                    - key
                                    type: object
                                    x-kubernetes-map-type: atomic
                                  fieldRef:
                                    properties:
                                      apiVersion:
                                        type: string
                                      fieldPath:
                                        type: string
                                    required:
                                    - fieldPath
                                    type: object
                                    x-kubernetes-map-type: atomic
                                  fileKeyRef:
                                    properties:
                                      key:
                                        type: string
                                      optional:
                                        default: false
                                        type: boolean
                                      path:
                                        type: string
                                      volumeName:
                                        type: string
                                    required:
                                    - key
                                    - path
                                    - volumeName
                                    type: object
                                    x-kubernetes-map-type: atomic
                                  resourceFieldRef:
                                    properties:
                                      containerName:
                                        type: string
                                      divisor:
                                        anyOf:
                                        - type: integer
                                        - type: string
                                        pattern: ^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\+|-)?[0-9]{1,2}))?$
                                        x-kubernetes-int-or-string: true
                                      resource:
                                        type: string
                                    required:
                                    - resource
                                    type: object
                                    x-kubernetes-map-type: atomic
                                  secretKeyRef:
                                    properties:
                                      key:
                                        type: string
                                      name:
                                        default: ""
                                        type: string
                                      optional:
                                        type: boolean
                                    required:
                                    - key
                                    type: object
                                    x-kubernetes-map-type: atomic
                                type: object
                            required:
                            - name
                            type: object
                          type: array
                        envFrom:
                          items:
                            properties:
                              configMapRef:
                                properties:
                                  name:
                                    default: ""
                                    type: string
                                  optional:
                                    type: boolean
                                type: object
                                x-kubernetes-map-type: atomic
                              prefix:
                                type: string
                              secretRef:
                                properties:
                                  name:
                                    default: ""
                                    type: string
                                  optional:
                                    type: boolean
                                type: object
                                x-kubernetes-map-type: atomic
                            type: object
                          type: array
                        image:
                          type: string
                        imagePullPolicy:
                          type: string
                        lifecycle:
                          properties:
                            postStart:
                              properties:
                                exec:
                                  properties:
                                    command:
                                      items:
                                        type: string
                                      type: array
                                  type: object
                                httpGet:
                                  properties:
                                    host:
                                      type: string
                                    httpHeaders:
                                      items:
                                        properties:
                                          name:
                                            type: string
                                          value:
                                            type: string
                                        required:
                                        - name
                                        - value
                                        type: object
                                      type: array
                                    path:
                                      type: string
                                    port:
                                      anyOf:
                                      - type: integer
                                      - type: string
                                      maximum: 2147483647
                                      minimum: -2147483648
                                      x-kubernetes-int-or-string: true
                                    protocol:
                                      type: string
                                    scheme:
                                      type: string
                                  required:
                                  - port
                                  type: object
                                sleep:
                                  properties:
                                    seconds:
                                      format: int64
                                      type: integer
                                  required:
                                  - seconds
                                  type: object
                                tcpSocket:
                                  properties:
                                    host:
                                      type: string
                                    port:
                                      anyOf:
                                      - type: integer
                                      - type: string
                                      maximum: 2147483647
                                      minimum: -2147483648
                                      x-kubernetes-int-or-string: true
                                  required:
                                  - port
                                  type: object
                              type: object
                            preStop:
                              properties:
                                exec:
                                  properties:
                                    command:
                                      items:
                                        type: string
                                      type: array
                                  type: object
                                httpGet:
                                  properties:
                                    host:
                                      type: string
                                    httpHeaders:
                                      items:
                                        properties:
                                          name:
                                            type: string
                                          value:
                                            type: string
                                        required:
                                        - name
                                        - value
                                        type: object
                                      type: array
                                    path:
                                      type: string
                                    port:
                                      anyOf:
                                      - type: integer
                                      - type: string
                                      maximum: 2147483647
                                      minimum: -2147483648
                                      x-kubernetes-int-or-string: true
                                    protocol:
                                      type: string
                                    scheme:
                                      type: string
                                  required:
                                  - port
                                  type: object
                                sleep:
                                  properties:
                                    seconds:
                                      format: int64
                                      type: integer
                                  required:
                                  - seconds
                                  type: object
                                tcpSocket:
                                  properties:
                                    host:
                                      type: string
                                    port:
                                      anyOf:
                                      - type: integer
                                      - type: string
                                      maximum: 2147483647
                                      minimum: -2147483648
                                      x-kubernetes-int-or-string: true
                                  required:
                                  - port
                                  type: object
                              type: object
                            stopSignal:
                              type: string
                          type: object
                        livenessProbe:
                          properties:
                            exec:
                              properties:
                                command:
                                  items:
                                    type: string
                                  type: array
                              type: object
                            failureThreshold:
                              format: int32
                              maximum: 2147483647
                              minimum: -2147483648
                              type: integer
                            grpc:
                              properties:
                                mode:
                                  type: string
                                port:
                                  format: int32
                                  maximum: 2147483647
                                  minimum: -2147483648
                                  type: integer
                                service:
                                  default: ""
                                  type: string
                              required:
                              - port
                              type: object
                            httpGet:
                              properties:
                                host:
                                  type: string
                                httpHeaders:
                                  items:
                                    properties:
                                      name:
                                        type: string
                                      value:
                                        type: string
                                    required:
                                    - name
                                    - value
                                    type: object
                                  type: array
                                path:
                                  type: string
                                port:
                                  anyOf:
                                  - type: integer
                                  - type: string
                                  maximum: 2147483647
                                  minimum: -2147483648
                                  x-kubernetes-int-or-string: true
                                protocol:
                                  type: string
                                scheme:
                                  type: string
                              required:
                              - port
                              type: object
                            initialDelaySeconds:
                              format: int32
                              maximum: 2147483647
                              minimum: -2147483648
                              type: integer
                            periodSeconds:
                              format: int32
                              maximum: 2147483647
                              minimum: -2147483648
                              type: integer
                            successThreshold:
                              format: int32
                              maximum: 2147483647
                              minimum: -2147483648
                              type: integer
                            tcpSocket:
                              properties:
                                host:
                                  type: string
                                port:
                                  anyOf:
                                  - type: integer
                                  - type: string
                                  maximum: 2147483647
                                  minimum: -2147483648
                                  x-kubernetes-int-or-string: true
                              required:
                              - port
                              type: object
                            terminationGracePeriodSeconds:
                              format: int64
                              type: integer
                            timeoutSeconds:
                              format: int32
                              maximum: 2147483647
                              minimum: -2147483648
                              type: integer
                          type: object
                        name:
                          type: string
                        ports:
                          items:
                            properties:
                              containerPort:
                                format: int32
                                maximum: 2147483647
                                minimum: -2147483648
                                type: integer
                              hostIP:
                                type: string
                              hostPort:
                                format: int32
                                maximum: 2147483647
                                minimum: -2147483648
                                type: integer
                              name:
                                type: string
                              protocol:
                                default: TCP
                                type: string
                            required:
                            - containerPort
                            type: object
                          type: array
                        readinessProbe:
                          properties:
                            exec:
                              properties:
                                command:
                                  items:
                                    type: string
                                  type: array
                              type: object
                            failureThreshold:
                              format: int32
                              maximum: 2147483647
                              minimum: -2147483648
                              type: integer
                            grpc:
                              properties:
                                mode:
                                  type: string
                                port:
                                  format: int32
                                  maximum: 2147483647
                                  minimum: -2147483648
                                  type: integer
                                service:
                                  default: ""
                                  type: string
                              required:
                              - port
                              type: object
                            httpGet:
                              properties:
                                host:
                                  type: string
                                httpHeaders:
                                  items:
                                    properties:
                                      name:
                                        type: string
                                      value:
                                        type: string
                                    required:
                                    - name
                                    - value
                                    type: object
                                  type: array
                                path:
                                  type: string
                                port:
                                  anyOf:
                                  - type: integer
                                  - type: string
                                  maximum: 2147483647
                                  minimum: -2147483648
                                  x-kubernetes-int-or-string: true
                                protocol:
                                  type: string
                                scheme:
                                  type: string
                              required:
                              - port
                              type: object
                            initialDelaySeconds:
                              format: int32
                              maximum: 2147483647
                              minimum: -2147483648
                              type: integer
                            periodSeconds:
                              format: int32
                              maximum: 2147483647
                              minimum: -2147483648
                              type: integer
                            successThreshold:
                              format: int32
                              maximum: 2147483647
                              minimum: -2147483648
                              type: integer
                            tcpSocket:
                              properties:
                                host:
                                  type: string
                                port:
                                  anyOf:
                                  - type: integer
                                  - type: string
                                  maximum: 2147483647
                                  minimum: -2147483648
                                  x-kubernetes-int-or-string: true
                              required:
                              - port
                              type: object
                            terminationGracePeriodSeconds:
                              format: int64
                              type: integer
                            timeoutSeconds:
                              format: int32
                              maximum: 2147483647
                              minimum: -2147483648
                              type: integer
                          type: object
                        resizePolicy:
                          items:
                            properties:
                              resourceName:
                                type: string
                              restartPolicy:
                                type: string
                            required:
                            - resourceName
                            - restartPolicy
                            type: object
                          type: array
                        resources:
                          properties:
                            claims:
                              items:
                                properties:
                                  name:
                                    type: string
                                  request:
                                    type: string
                                required:
                                - name
                                type: object
                              type: array
                            limits:
                              additionalProperties:
                                anyOf:
                                - type: integer
                                - type: string
                                pattern: ^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\+|-)?[0-9]{1,2}))?$
                                x-kubernetes-int-or-string: true
                              type: object
                            requests:
                              additionalProperties:
                                anyOf:
                                - type: integer
                                - type: string
                                pattern: ^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\+|-)?[0-9]{1,2}))?$
                                x-kubernetes-int-or-string: true
                              type: object
                          type: object
                        restartPolicy:
                          type: string
                        restartPolicyRules:
                          items:
                            properties:
                              action:
                                type: string
                              exitCodes:
                                properties:
                                  operator:
                                    type: string
                                  values:
                                    items:
                                      format: int32
                                      maximum: 2147483647
                                      minimum: -2147483648
                                      type: integer
                                    type: array
                                required:
                                - operator
                                type: object
                            required:
                            - action
                            type: object
                          type: array
                        securityContext:
                          properties:
                            allowPrivilegeEscalation:
                              type: boolean
                            appArmorProfile:
                              properties:
                                localhostProfile:
                                  type: string
                                type:
                                  type: string
                              required:
                              - type
                              type: object
                            capabilities:
                              properties:
                                add:
                                  items:
                                    type: string
                                  type: array
                                drop:
                                  items:
                                    type: string
                                  type: array
                              type: object
                            privileged:
                              type: boolean
                            procMount:
                              type: string
                            readOnlyRootFilesystem:
                              type: boolean
                            runAsGroup:
                              format: int64
                              type: integer
                            runAsNonRoot:
                              type: boolean
                            runAsUser:
                              format: int64
                              type: integer
                            seLinuxOptions:
                              properties:
                                level:
                                  type: string
                                role:
                                  type: string
                                type:
                                  type: string
                                user:
                                  type: string
                              type: object
                            seccompProfile:
                              properties:
                                localhostProfile:
                                  type: string
                                type:
                                  type: string
                              required:
                              - type
                              type: object
                            windowsOptions:
                              properties:
                                gmsaCredentialSpec:
                                  type: string
                                gmsaCredentialSpecName:
                                  type: string
                                hostProcess:
                                  type: boolean
                                runAsUserName:
                                  type: string
                              type: object
                          type: object
                        startupProbe:
                          properties:
                            exec:
                              properties:
                                command:
                                  items:
                                    type: string
                                  type: array
                              type: object
                            failureThreshold:
                              format: int32
                              maximum: 2147483647
                              minimum: -2147483648
                              type: integer
                            grpc:
                              properties:
                                mode:
                                  type: string
                                port:
                                  format: int32
                                  maximum: 2147483647
                                  minimum: -2147483648
                                  type: integer
                                service:
                                  default: ""
                                  type: string
                              required:
                              - port
                              type: object
                            httpGet:
                              properties:
                                host:
                                  type: string
                                httpHeaders:
                                  items:
                                    properties:
                                      name:
                                        type: string
                                      value:
                                        type: string
                                    required:
                                    - name
                                    - value
                                    type: object
                                  type: array
                                path:
                                  type: string
                                port:
                                  anyOf:
                                  - type: integer
                                  - type: string
                                  maximum: 2147483647
                                  minimum: -2147483648
                                  x-kubernetes-int-or-string: true
                                protocol:
                                  type: string
                                scheme:
                                  type: string
                              required:
                              - port
                              type: object
                            initialDelaySeconds:
                              format: int32
                              maximum: 2147483647
                              minimum: -2147483648
                              type: integer
                            periodSeconds:
                              format: int32
                              maximum: 2147483647
                              minimum: -2147483648
                              type: integer
                            successThreshold:
                              format: int32
                              maximum: 2147483647
                              minimum: -2147483648
                              type: integer
                            tcpSocket:
                              properties:
                                host:
                                  type: string
                                port:
                                  anyOf:
                                  - type: integer
                                  - type: string
                                  maximum: 2147483647
                                  minimum: -2147483648
                                  x-kubernetes-int-or-string: true
                              required:
                              - port
                              type: object
                            terminationGracePeriodSeconds:
                              format: int64
                              type: integer
                            timeoutSeconds:
                              format: int32
                              maximum: 2147483647
                              minimum: -2147483648
                              type: integer
                          type: object
                        stdin:
                          type: boolean
                        stdinOnce:
                          type: boolean
                        terminationMessagePath:
                          type: string
                        terminationMessagePolicy:
                          type: string
                        tty:
                          type: boolean
                        volumeDevices:
                          items:
                            properties:
                              devicePath:
                                type: string
                              name:
                                type: string
                            required:
                            - devicePath
                            - name
                            type: object
                          type: array
                        volumeMounts:
                          items:
                            properties:
                              bindMountOptions:
                                items:
                                  type: string
                                type: array
                              mountPath:
                                type: string
                              mountPropagation:
                                type: string
                              name:
                                type: string
                              readOnly:
                                type: boolean
                              recursiveReadOnly:
                                type: string
                              subPath:
                                type: string
                              subPathExpr:
                                type: string
                            required:
                            - mountPath
                            - name
                            type: object
                          type: array
                        workingDir:
                          type: string
                      required:
                      - name
                      type: object
                    type: array
                  labels:
                    additionalProperties:
                      type: string
                    description: Labels go on each pod.
                    type: object
                  nodeSelector:
                    additionalProperties:
                      type: string
                    description: NodeSelector has the labels that a pod's node has
                      to have.
                    type: object
                  podSecurityContext:
                    description: |-
                      PodSecurityContext holds pod-level security attributes and common container settings.
                      Some fields are also present in container.securityContext.  Field values of
                      container.securityContext take precedence over field values of PodSecurityContext.
                    properties:
                      appArmorProfile:
                        properties:
                          localhostProfile:
                            type: string
                          type:
                            type: string
                        required:
                        - type
                        type: object
                      fsGroup:
                        format: int64
                        type: integer
                      fsGroupChangePolicy:
                        type: string
                      runAsGroup:
                        format: int64
                        type: integer
                      runAsNonRoot:
                        type: boolean
                      runAsUser:
                        format: int64
                        type: integer
                      seLinuxChangePolicy:
                        type: string
                      seLinuxOptions:
                        properties:
                          level:
                            type: string
                          role:
                            type: string
                          type:
                            type: string
                          user:
                            type: string
                        type: object
                      seccompProfile:
                        properties:
                          localhostProfile:
                            type: string
                          type:
                            type: string
                        required:
                        - type
                        type: object
                      supplementalGroups:
                        items:
                          format: int64
                          type: integer
                        type: array
                      supplementalGroupsPolicy:
                        type: string
                      sysctls:
                        items:
                          properties:
                            name:
                              type: string
                            value:
                              type: string
                          required:
                          - name
                          - value
                          type: object
                        type: array
                      windowsOptions:
                        properties:
                          gmsaCredentialSpec:
                            type: string
                          gmsaCredentialSpecName:
                            type: string
                          hostProcess:
                            type: boolean
                          runAsUserName:
                            type: string
                        type: object
                    type: object
                  ports:
                    description: Ports are those of the nginx container. http and
                      https are added unless they are among them.
                    items:
                      description: ContainerPort represents a network port in a single
                        container.
                      properties:
                        containerPort:
                          format: int32
                          maximum: 2147483647
                          minimum: -2147483648
                          type: integer
                        hostIP:
                          type: string
                        hostPort:
                          format: int32
                          maximum: 2147483647
                          minimum: -2147483648
                          type: integer
                        name:
                          type: string
                        protocol:
                          default: TCP
                          type: string
                      required:
                      - containerPort
                      type: object
                    type: array
                  rollingUpdate:
                    description: Spec to control the desired behavior of rolling update.
                    properties:
                      maxSurge:
                        anyOf:
                        - type: integer
                        - type: string
                        maximum: 2147483647
                        minimum: -2147483648
                        x-kubernetes-int-or-string: true
                      maxUnavailable:
                        anyOf:
                        - type: integer
                        - type: string
                        maximum: 2147483647
                        minimum: -2147483648
                        x-kubernetes-int-or-string: true
                    type: object
                  serviceAccountName:
                    description: ServiceAccountName is the account that the pods run
                      as.
                    type: string
                  terminationGracePeriodSeconds:
                    description: TerminationGracePeriodSeconds is how long a pod has
                      to finish its requests before it is killed.
                    format: int64
                    type: integer
                  toleration:
                    description: Toleration lists the taints of nodes that the pods
                      tolerate.
                    items:
                      description: |-
                        The pod this Toleration is attached to tolerates any taint that matches
                        the triple <key,value,effect> using the matching operator <operator>.
                      properties:
                        effect:
                          type: string
                        key:
                          type: string
                        operator:
                          type: string
                        tolerationSeconds:
                          format: int64
                          type: integer
                        value:
                          type: string
                      type: object
                    type: array
                  topologySpreadConstraints:
                    description: TopologySpreadConstraints say how the pods are spread
                      over nodes and zones.
                    items:
                      description: TopologySpreadConstraint specifies how to spread
                        matching pods among the given topology.
                      properties:
                        labelSelector:
                          properties:
                            matchExpressions:
                              items:
                                properties:
                                  key:
                                    type: string
                                  operator:
                                    type: string
                                  values:
                                    items:
                                      type: string
                                    type: array
                                required:
                                - key
                                - operator
                                type: object
                              type: array
                            matchLabels:
                              additionalProperties:
                                type: string
                              type: object
                          type: object
                          x-kubernetes-map-type: atomic
                        matchLabelKeys:
                          items:
                            type: string
                          type: array
                        maxSkew:
                          format: int32
                          maximum: 2147483647
                          minimum: -2147483648
                          type: integer
                        minDomains:
                          format: int32
                          maximum: 2147483647
                          minimum: -2147483648
                          type: integer
                        nodeAffinityPolicy:
                          type: string
                        nodeTaintsPolicy:
                          type: string
                        topologyKey:
                          type: string
                        whenUnsatisfiable:
                          type: string
                      required:
                      - maxSkew
                      - topologyKey
                      - whenUnsatisfiable
                      type: object
                    type: array
                  volumeMounts:
                    description: VolumeMounts are those of the nginx container.
                    items:
                      description: VolumeMount describes a mounting of a Volume within
                        a container.
                      properties:
                        bindMountOptions:
                          items:
                            type: string
                          type: array
                        mountPath:
                          type: string
                        mountPropagation:
                          type: string
                        name:
                          type: string
                        readOnly:
                          type: boolean
                        recursiveReadOnly:
                          type: string
                        subPath:
                          type: string
                        subPathExpr:
                          type: string
                      required:
                      - mountPath
                      - name
                      type: object
                    type: array
                  volumes:
                    description: Volumes are added to each pod.
                    items:
                      description: Volume represents a named volume in a pod that
                        may be accessed by any container in the pod.
                      properties:
                        awsElasticBlockStore:
                          properties:
                            fsType:
                              type: string
                            partition:
                              format: int32
                              maximum: 2147483647
                              minimum: -2147483648
                              type: integer
                            readOnly:
                              type: boolean
                            volumeID:
                              type: string
                          required:
                          - volumeID
                          type: object
                        azureDisk:
                          properties:
                            cachingMode:
                              type: string
                            diskName:
                              type: string
                            diskURI:
                              type: string
                            fsType:
                              default: ext4
                              type: string
                            kind:
                              type: string
                            readOnly:
                              default: false
                              type: boolean
                          required:
                          - diskName
                          - diskURI
                          type: object
                        azureFile:
                          properties:
                            readOnly:
                              type: boolean
                            secretName:
                              type: string
                            shareName:
                              type: string
                          required:
                          - secretName
                          - shareName
                          type: object
                        cephfs:
                          properties:
                            monitors:
                              items:
                                type: string
                              type: array
                            path:
                              type: string
                            readOnly:
                              type: boolean
                            secretFile:
                              type: string
                            secretRef:
                              properties:
                                name:
                                  default: ""
                                  type: string
                              type: object
                              x-kubernetes-map-type: atomic
                            user:
                              type: string
                          required:
                          - monitors
                          type: object
                        cinder:
                          properties:
                            fsType:
                              type: string
                            readOnly:
                              type: boolean
                            secretRef:
                              properties:
                                name:
                                  default: ""
                                  type: string
                              type: object
                              x-kubernetes-map-type: atomic
                            volumeID:
                              type: string
                          required:
                          - volumeID
                          type: object
                        configMap:
                          properties:
                            defaultMode:
                              format: int32
                              maximum: 2147483647
                              minimum: -2147483648
                              type: integer
                            defaultUser:
                              format: int64
                              type: integer
                            items:
                              items:
                                properties:
                                  key:
                                    type: string
                                  mode:
                                    format: int32
                                    maximum: 2147483647
                                    minimum: -2147483648
                                    type: integer
                                  path:
                                    type: string
                                  user:
                                    format: int64
                                    type: integer
                                required:
                                - key
                                - path
                                type: object
                              type: array
                            name:
                              default: ""
                              type: string
                            optional:
                              type: boolean
                          type: object
                          x-kubernetes-map-type: atomic
                        csi:
                          properties:
                            driver:
                              type: string
                            fsType:
                              type: string
                            nodePublishSecretRef:
                              properties:
                                name:
                                  default: ""
                                  type: string
                              type: object
                              x-kubernetes-map-type: atomic
                            readOnly:
                              type: boolean
                            volumeAttributes:
                              additionalProperties:
                                type: string
                              type: object
                          required:
                          - driver
                          type: object
                        downwardAPI:
                          properties:
                            defaultMode:
                              format: int32
                              maximum: 2147483647
                              minimum: -2147483648
                              type: integer
                            defaultUser:
                              format: int64
                              type: integer
                            items:
                              items:
                                properties:
                                  fieldRef:
                                    properties:
                                      apiVersion:
                                        type: string
                                      fieldPath:
                                        type: string
                                    required:
                                    - fieldPath
                                    type: object
                                    x-kubernetes-map-type: atomic
                                  mode:
                                    format: int32
                                    maximum: 2147483647
                                    minimum: -2147483648
                                    type: integer
                                  path:
                                    type: string
                                  resourceFieldRef:
                                    properties:
                                      containerName:
                                        type: string
                                      divisor:
                                        anyOf:
                                        - type: integer
                                        - type: string
                                        pattern: ^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\+|-)?[0-9]{1,2}))?$
                                        x-kubernetes-int-or-string: true
                                      resource:
                                        type: string
                                    required:
                                    - resource
                                    type: object
                                    x-kubernetes-map-type: atomic
                                  user:
                                    format: int64
                                    type: integer
                                required:
                                - path
                                type: object
                              type: array
                          type: object
                        emptyDir:
                          properties:
                            medium:
                              type: string
                            mode:
                              format: int32
                              maximum: 2147483647
                              minimum: -2147483648
                              type: integer
                            sizeLimit:
                              anyOf:
                              - type: integer
                              - type: string
                              pattern: ^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\+|-)?[0-9]{1,2}))?$
                              x-kubernetes-int-or-string: true
                          type: object
                        ephemeral:
                          properties:
                            volumeClaimTemplate:
                              properties:
                                metadata:
                                  type: object
                                spec:
                                  properties:
                                    accessModes:
                                      items:
                                        type: string
                                      type: array
                                    dataSource:
                                      properties:
                                        apiGroup:
                                          type: string
                                        kind:
                                          type: string
                                        name:
                                          type: string
                                      required:
                                      - kind
                                      - name
                                      type: object
                                      x-kubernetes-map-type: atomic
                                    dataSourceRef:
                                      properties:
                                        apiGroup:
                                          type: string
                                        kind:
                                          type: string
                                        name:
                                          type: string
                                        namespace:
                                          type: string
                                      required:
                                      - kind
                                      - name
                                      type: object
                                    resources:
                                      properties:
                                        claims:
                                          items:
                                            properties:
                                              name:
                                                type: string
                                            type: object
                                          type: array
                                        limits:
                                          additionalProperties:
                                            anyOf:
                                            - type: integer
                                            - type: string
                                            pattern: ^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\+|-)?[0-9]{1,2}))?$
                                            x-kubernetes-int-or-string: true
                                          type: object
                                        requests:
                                          additionalProperties:
                                            anyOf:
                                            - type: integer
                                            - type: string
                                            pattern: ^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\+|-)?[0-9]{1,2}))?$
                                            x-kubernetes-int-or-string: true
                                          type: object
                                      type: object
                                    selector:
                                      properties:
                                        matchExpressions:
                                          items:
                                            properties:
                                              key:
                                                type: string
                                              operator:
                                                type: string
                                              values:
                                                items:
                                                  type: string
                                                type: array
                                            required:
                                            - key
                                            - operator
                                            type: object
                                          type: array
                                        matchLabels:
                                          additionalProperties:
                                            type: string
                                          type: object
                                      type: object
                                      x-kubernetes-map-type: atomic
                                    storageClassName:
                                      type: string
                                    volumeAttributesClassName:
                                      type: string
                                    volumeMode:
                                      type: string
                                    volumeName:
                                      type: string
                                  type: object
                              required:
                              - spec
                              type: object
                          type: object
                        fc:
                          properties:
                            fsType:
                              type: string
                            lun:
                              format: int32
                              maximum: 2147483647
                              minimum: -2147483648
                              type: integer
                            readOnly:
                              type: boolean
                            targetWWNs:
                              items:
                                type: string
                              type: array
                            wwids:
                              items:
                                type: string
                              type: array
                          type: object
                        flexVolume:
                          properties:
                            driver:
                              type: string
                            fsType:
                              type: string
                            options:
                              additionalProperties:
                                type: string
                              type: object
                            readOnly:
                              type: boolean
                            secretRef:
                              properties:
                                name:
                                  default: ""
                                  type: string
                              type: object
                              x-kubernetes-map-type: atomic
                          required:
                          - driver
                          type: object
                        flocker:
                          properties:
                            datasetName:
                              type: string
                            datasetUUID:
                              type: string
                          type: object
                        gcePersistentDisk:
                          properties:
                            fsType:
                              type: string
                            partition:
                              format: int32
                              maximum: 2147483647
                              minimum: -2147483648
                              type: integer
                            pdName:
                              type: string
                            readOnly:
                              type: boolean
                          required:
                          - pdName
                          type: object
                        gitRepo:
                          properties:
                            directory:
                              type: string
                            repository:
                              type: string
                            revision:
                              type: string
                          required:
                          - repository
                          type: object
                        glusterfs:
                          properties:
                            endpoints:
                              type: string
                            path:
                              type: string
                            readOnly:
                              type: boolean
                          required:
                          - endpoints
                          - path
                          type: object
                        hostPath:
                          properties:
                            path:
                              type: string
                            type:
                              type: string
                          required:
                          - path
                          type: object
                        image:
                          properties:
                            pullPolicy:
                              type: string
                            reference:
                              type: string
                          type: object
                        iscsi:
                          properties:
                            chapAuthDiscovery:
                              type: boolean
                            chapAuthSession:
                              type: boolean
                            fsType:
                              type: string
                            initiatorName:
                              type: string
                            iqn:
                              type: string
                            iscsiInterface:
                              default: default
                              type: string
                            lun:
                              format: int32
                              maximum: 2147483647
                              minimum: -2147483648
                              type: integer
                            portals:
                              items:
                                type: string
                              type: array
                            readOnly:
                              type: boolean
                            secretRef:
                              properties:
                                name:
                                  default: ""
                                  type: string
                              type: object
                              x-kubernetes-map-type: atomic
                            targetPortal:
                              type: string
                          required:
                          - iqn
                          - lun
                          - targetPortal
                          type: object
                        name:
                          type: string
                        nfs:
                          properties:
                            path:
                              type: string
                            readOnly:
                              type: boolean
                            server:
                              type: string
                          required:
                          - path
                          - server
                          type: object
                        persistentVolumeClaim:
                          properties:
                            claimName:
                              type: string
                            readOnly:
                              type: boolean
                          required:
                          - claimName
                          type: object
                        photonPersistentDisk:
                          properties:
                            fsType:
                              type: string
                            pdID:
                              type: string
                          required:
                          - pdID
                          type: object
                        portworxVolume:
                          properties:
                            fsType:
                              type: string
                            readOnly:
                              type: boolean
                            volumeID:
                              type: string
                          required:
                          - volumeID
                          type: object
                        projected:
                          properties:
                            defaultMode:
                              format: int32
                              maximum: 2147483647
                              minimum: -2147483648
                              type: integer
                            defaultUser:
                              format: int64
                              type: integer
                            sources:
                              items:
                                properties:
                                  clusterTrustBundle:
                                    properties:
                                      labelSelector:
                                        properties:
                                          matchExpressions:
                                            items:
                                              properties:
                                                key:
                                                  type: string
                                                operator:
                                                  type: string
                                                values:
                                                  items:
                                                    type: string
                                                  type: array
                                              required:
                                              - key
                                              - operator
                                              type: object
                                            type: array
                                          matchLabels:
                                            additionalProperties:
                                              type: string
                                            type: object
                                        type: object
                                        x-kubernetes-map-type: atomic
                                      name:
                                        type: string
                                      optional:
                                        type: boolean
                                      path:
                                        type: string
                                      signerName:
                                        type: string
                                      user:
                                        format: int64
                                        type: integer
                                    required:
                                    - path
                                    type: object
                                  configMap:
                                    properties:
                                      items:
                                        items:
                                          properties:
                                            key:
                                              type: string
                                            mode:
                                              format: int32
                                              maximum: 2147483647
                                              minimum: -2147483648
                                              type: integer
                                            path:
                                              type: string
                                            user:
                                              format: int64
                                              type: integer
                                          required:
                                          - key
                                          - path
                                          type: object
                                        type: array
                                      name:
                                        default: ""
                                        type: string
                                      optional:
                                        type: boolean
                                    type: object
                                    x-kubernetes-map-type: atomic
                                  downwardAPI:
                                    properties:
                                      items:
                                        items:
                                          properties:
                                            fieldRef:
                                              properties:
                                                apiVersion:
                                                  type: string
                                                fieldPath:
                                                  type: string
                                              required:
                                              - fieldPath
                                              type: object
                                              x-kubernetes-map-type: atomic
                                            mode:
                                              format: int32
                                              maximum: 2147483647
                                              minimum: -2147483648
                                              type: integer
                                            path:
                                              type: string
                                            resourceFieldRef:
                                              properties:
                                                containerName:
                                                  type: string
                                                divisor:
                                                  anyOf:
                                                  - type: integer
                                                  - type: string
                                                  pattern: ^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\+|-)?[0-9]{1,2}))?$
                                                  x-kubernetes-int-or-string: true
                                                resource:
                                                  type: string
                                              required:
                                              - resource
                                              type: object
                                              x-kubernetes-map-type: atomic
                                            user:
                                              format: int64
                                              type: integer
                                          required:
                                          - path
                                          type: object
                                        type: array
                                    type: object
                                  podCertificate:
                                    properties:
                                      certificateChainPath:
                                        type: string
                                      credentialBundlePath:
                                        type: string
                                      keyPath:
                                        type: string
                                      keyType:
                                        type: string
                                      maxExpirationSeconds:
                                        format: int32
                                        maximum: 2147483647
                                        minimum: -2147483648
                                        type: integer
                                      signerName:
                                        type: string
                                      user:
                                        format: int64
                                        type: integer
                                      userAnnotations:
                                        additionalProperties:
                                          type: string
                                        type: object
                                    required:
                                    - keyType
                                    - signerName
                                    type: object
                                  secret:
                                    properties:
                                      items:
                                        items:
                                          properties:
                                            key:
                                              type: string
                                            mode:
                                              format: int32
                                              maximum: 2147483647
                                              minimum: -2147483648
                                              type: integer
                                            path:
                                              type: string
                                            user:
                                              format: int64
                                              type: integer
                                          required:
                                          - key
                                          - path
                                          type: object
                                        type: array
                                      name:
                                        default: ""
                                        type: string
                                      optional:
                                        type: boolean
                                    type: object
                                    x-kubernetes-map-type: atomic
                                  serviceAccountToken:
                                    properties:
                                      audience:
                                        type: string
                                      expirationSeconds:
                                        format: int64
                                        type: integer
                                      path:
                                        type: string
                                      user:
                                        format: int64
                                        type: integer
                                    required:
                                    - path
                                    type: object
                                type: object
                              type: array
                          type: object
                        quobyte:
                          properties:
                            group:
                              type: string
                            readOnly:
                              type: boolean
                            registry:
                              type: string
                            tenant:
                              type: string
                            user:
                              type: string
                            volume:
                              type: string
                          required:
                          - registry
                          - volume
                          type: object
                        rbd:
                          properties:
                            fsType:
                              type: string
                            image:
                              type: string
                            keyring:
                              default: /etc/ceph/keyring
                              type: string
                            monitors:
                              items:
                                type: string
                              type: array
                            pool:
                              default: rbd
                              type: string
                            readOnly:
                              type: boolean
                            secretRef:
                              properties:
                                name:
                                  default: ""
                                  type: string
                              type: object
                              x-kubernetes-map-type: atomic
                            user:
                              default: admin
                              type: string
                          required:
                          - image
                          - monitors
                          type: object
                        scaleIO:
                          properties:
                            fsType:
                              default: xfs
                              type: string
                            gateway:
                              type: string
                            protectionDomain:
                              type: string
                            readOnly:
                              type: boolean
                            secretRef:
                              properties:
                                name:
                                  default: ""
                                  type: string
                              type: object
                              x-kubernetes-map-type: atomic
                            sslEnabled:
                              type: boolean
                            storageMode:
                              default: ThinProvisioned
                              type: string
                            storagePool:
                              type: string
                            system:
                              type: string
                            volumeName:
                              type: string
                          required:
                          - gateway
                          - secretRef
                          - system
                          type: object
                        secret:
                          properties:
                            defaultMode:
                              format: int32
                              maximum: 2147483647
                              minimum: -2147483648
                              type: integer
                            defaultUser:
                              format: int64
                              type: integer
                            items:
                              items:
                                properties:
                                  key:
                                    type: string
                                  mode:
                                    format: int32
                                    maximum: 2147483647
                                    minimum: -2147483648
                                    type: integer
                                  path:
                                    type: string
                                  user:
                                    format: int64
                                    type: integer
                                required:
                                - key
                                - path
                                type: object
                              type: array
                            optional:
                              type: boolean
                            secretName:
                              type: string
                          type: object
                        storageos:
                          properties:
                            fsType:
                              type: string
                            readOnly:
                              type: boolean
                            secretRef:
                              properties:
                                name:
                                  default: ""
                                  type: string
                              type: object
                              x-kubernetes-map-type: atomic
                            volumeName:
                              type: string
                            volumeNamespace:
                              type: string
                          type: object
                        vsphereVolume:
                          properties:
                            fsType:
                              type: string
                            storagePolicyID:
                              type: string
                            storagePolicyName:
                              type: string
                            volumePath:
                              type: string
                          required:
                          - volumePath
                          type: object
                      required:
                      - name
                      type: object
                    type: array
                type: object
              proxyProtocol:
                description: ProxyProtocol declares the ports 9080 and 9443. Blocks
                  or the plan's template have to listen on them.
                type: boolean
              replicas:
                description: Replicas is the number of pods. Unset leaves the Deployment's
                  count alone.
                format: int32
                maximum: 2147483647
                minimum: -2147483648
                type: integer
              serverBlocks:
                description: ServerBlocks are snippets for one host name each.
                items:
                  description: ServerBlock is a snippet for the server of one host
                    name.
                  properties:
                    content:
                      description: Content is literal text.
                      properties:
                        value:
                          description: Value is the text itself.
                          type: string
                        valueFrom:
                          description: ValueFrom counts if value is empty.
                          properties:
                            configMapKeyRef:
                              description: 'ConfigMapKeyRef has to exist, unless it
                                says that it is optional: then what is missing is
                                empty text.'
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
                                  description: Specify whether the ConfigMap or its
                                    key must be defined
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
                    extend:
                      description: Extend puts the snippet after the block server,
                        which it otherwise replaces.
                      type: boolean
                    serverName:
                      description: ServerName is the host name.
                      type: string
                    type:
                      description: Type is server, unless the plan's template knows
                        others.
                      type: string
                  required:
                  - content
                  - serverName
                  - type
                  type: object
                type: array
              service:
                description: NginxService is what can be said of the Service.
                properties:
                  annotations:
                    additionalProperties:
                      type: string
                    description: Annotations go on the Service.
                    type: object
                  externalTrafficPolicy:
                    description: |-
                      ServiceExternalTrafficPolicy describes how nodes distribute service traffic they
                      receive on one of the Service's "externally-facing" addresses (NodePorts, ExternalIPs,
                      and LoadBalancer IPs.
                    type: string
                  labels:
                    additionalProperties:
                      type: string
                    description: Labels go on the Service.
                    type: object
                  loadBalancerIP:
                    description: LoadBalancerIP is the address to ask the load balancer
                      for.
                    type: string
                  type:
                    description: Type defaults to ClusterIP for an Nginx, and to LoadBalancer
                      for an RpaasInstance.
                    type: string
                  usePodSelector:
                    description: UsePodSelector defaults to true. With false, the
                      endpoints are somebody else's job.
                    type: boolean
                type: object
              shutdown:
                default: false
                description: Shutdown scales the instance to no pods.
                type: boolean
              suspend:
                default: false
                description: Suspend stops all writes for the instance.
                type: boolean
              tls:
                description: TLS lists the instance's own certificates.
                items:
                  description: NginxTLS is a certificate.
                  properties:
                    hosts:
                      description: Hosts are the names that it is served for.
                      items:
                        type: string
                      type: array
                    secretName:
                      description: SecretName names a Secret with the keys tls.crt
                        and tls.key.
                      type: string
                  required:
                  - secretName
                  type: object
                type: array
              tlsSessionResumption:
                description: TLSSessionResumption lets a client resume its session
                  with any pod.
                properties:
                  sessionTicket:
                    description: SessionTicket, even if empty, switches tickets on.
                    properties:
                      image:
                        description: Image runs the rotation, and needs bash, openssl,
                          base64 and kubectl. It defaults to tsuru/kubectl:latest.
                        type: string
                      keepLastKeys:
                        description: KeepLastKeys is the number of earlier keys that
                          still open tickets.
                        format: int32
                        maximum: 2147483647
                        minimum: -2147483648
                        type: integer
                      keyLength:
                        description: KeyLength is 48 bytes, the default, or 80.
                        type: integer
                      keyRotationInterval:
                        description: KeyRotationInterval is in minutes, and defaults
                          to 60.
                        format: int32
                        maximum: 2147483647
                        minimum: -2147483648
                        type: integer
                    type: object
                type: object
              upstreamOptions:
                description: UpstreamOptions are for templates.
                items:
                  description: UpstreamOptions tells templates how to balance the
                    traffic of one bind.
                  properties:
                    app:
                      description: PrimaryBind is the name of the bind that the options
                        are for.
                      type: string
                    canary:
                      description: CanaryBinds are the names of the binds that get
                        a part of its traffic.
                      items:
                        type: string
                      type: array
                    loadBalance:
                      description: LoadBalance names the way to choose a backend,
                        for templates.
                      type: string
                    loadBalanceHashKey:
                      description: LoadBalanceHashKey is what a consistent hash is
                        taken of, for templates.
                      type: string
                    trafficShapingPolicy:
                      description: TrafficShapingPolicy tells templates which requests
                        go to a canary.
                      properties:
                        cookie:
                          description: Cookie names the cookie that chooses the canary.
                          type: string
                        header:
                          description: Header names the request header that chooses
                            the canary.
                          type: string
                        headerPattern:
                          description: HeaderPattern is a regular expression that
                            the header has to match.
                          type: string
                        headerValue:
                          description: HeaderValue is the value that the header has
                            to have.
                          type: string
                        weight:
                          description: Weight is the canary's share of the requests,
                            out of weightTotal.
                          type: integer
                        weightTotal:
                          description: WeightTotal is the whole that weight is a share
                            of.
                          type: integer
                      type: object
                  required:
                  - app
                  type: object
                type: array
            type: object
          status:
            default:
              observedGeneration: -1
            description: |-
              RpaasInstanceStatus is the status of an instance. Its observedGeneration is the last one that has been rolled out, or
              that has stalled.
            properties:
              childKinds:
                description: ChildKinds lists the kinds of children that were not
                  known when the operator was built.
                items:
                  description: |-
                    GroupVersionKind unambiguously identifies a kind.  It doesn't anonymously include GroupVersion
                    to avoid automatic coercion.  It doesn't use a GroupVersion to avoid custom marshalling
                  properties:
                    group:
                      description: Group is the API group, which is empty for the
                        core group.
                      type: string
                    kind:
                      description: Kind is the name of the kind.
                      type: string
                    version:
                      description: Version is the version of that group.
                      type: string
                  required:
                  - group
                  - kind
                  - version
                  type: object
                type: array
              conditions:
                description: Conditions holds Ready, and Reconciling or Stalled while
                  Ready is false.
                items:
                  description: Condition contains details for one aspect of the current
                    state of this API Resource.
                  properties:
                    lastTransitionTime:
                      description: |-
                        lastTransitionTime is the last time the condition transitioned from one status to another.
                        This should be when the underlying condition changed.  If that is not known, then using the time when the API field changed is acceptable.
                      format: date-time
                      type: string
                    message:
                      description: |-
                        message is a human readable message indicating details about the transition.
                        This may be an empty string.
                      maxLength: 32768
                      type: string
                    observedGeneration:
                      description: |-
                        observedGeneration represents the .metadata.generation that the condition was set based upon.
                        For instance, if .metadata.generation is currently 12, but the .status.conditions[x].observedGeneration is 9, the condition is out of date
                        with respect to the current state of the instance.
                      format: int64
                      minimum: 0
                      type: integer
                    reason:
                      description: |-
                        reason contains a programmatic identifier indicating the reason for the condition's last transition.
                        Producers of specific condition types may define expected values and meanings for this field,
                        and whether the values are considered a guaranteed API.
                        The value should be a CamelCase string.
                        This field may not be empty.
                      maxLength: 1024
                      minLength: 1
                      pattern: ^[A-Za-z]([A-Za-z0-9_,:]*[A-Za-z0-9_])?$
                      type: string
                    status:
                      description: status of the condition, one of True, False, Unknown.
                      enum:
                      - "True"
                      - "False"
                      - Unknown
                      type: string
                    type:
                      description: type of condition in CamelCase or in foo.example.com/CamelCase.
                      maxLength: 316
                      pattern: ^([a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*/)?(([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9])$
                      type: string
                  required:
                  - lastTransitionTime
                  - message
                  - reason
                  - status
                  - type
                  type: object
                type: array
                x-kubernetes-list-map-keys:
                - type
                x-kubernetes-list-type: map
              configVersion:
                description: ConfigVersion is that of the rules by which the config
                  was last rolled out.
                format: int32
                maximum: 2147483647
                minimum: -2147483648
                type: integer
              currentReplicas:
                description: CurrentReplicas is the number of pods.
                format: int32
                maximum: 2147483647
                minimum: -2147483648
                type: integer
              externalAddresses:
                description: ExternalAddresses are those of an instance's load balancers.
                properties:
                  hostnames:
                    description: Hostnames are the host names of the load balancers.
                    items:
                      type: string
                    type: array
                  ips:
                    description: IPs are the addresses of the load balancers.
                    items:
                      type: string
                    type: array
                type: object
              finishedJobs:
                description: FinishedJobs lists the Jobs that must not run again when
                  their time to live removes them.
                items:
                  description: FinishedJob is a child Job that ran to its end.
                  properties:
                    attempt:
                      description: Attempt stands for the workload as it was when
                        the Job failed. The Job is tried again once that has changed.
                      type: string
                    digest:
                      description: Digest identifies the definition that ran. A Job
                        with another one runs anew.
                      type: string
                    failed:
                      description: Failed is true if the Job did not succeed.
                      type: boolean
                    message:
                      description: Message says why a Job that runs once has failed.
                      type: string
                    name:
                      description: Name is that of the Job.
                      type: string
                    namespace:
                      description: Namespace is that of the Job.
                      type: string
                    started:
                      description: Started is set while a Job that runs once has been
                        seen, but its end has not.
                      type: boolean
                    uid:
                      description: UID tells such a Job from the next one of its name.
                      type: string
                  required:
                  - digest
                  - name
                  - namespace
                  type: object
                type: array
              lastAppliedGeneration:
                description: LastAppliedGeneration is the last one that has been rolled
                  out. It is set only while a later one is stalled.
                format: int64
                type: integer
              nginxUpdated:
                description: NginxUpdated says that those two are equal.
                type: boolean
              observedGeneration:
                description: ObservedGeneration is the generation that this status
                  describes. It is -1 until there is a status.
                format: int64
                type: integer
              observedNginxRevisionHash:
                description: ObservedNginxRevisionHash stands for the one that it
                  has.
                type: string
              phase:
                description: Phase is the phase that the workload stands in, or Complete.
                type: string
              podSelector:
                description: PodSelector selects them.
                type: string
              provisioned:
                description: Provisioned is true once the workload has been ready
                  for the first time.
                type: boolean
              revisionHash:
                description: RevisionHash stands for the spec and the certificates
                  that were last rolled out.
                type: string
              rolledOutGeneration:
                description: RolledOutGeneration is the last generation that has reached
                  the pods. A later one waits for no rollout.
                format: int64
                type: integer
              rolloutTurn:
                description: RolloutTurn is set while the workload, or one of its
                  sources, waits for its turn in a rollout.
                properties:
                  input:
                    description: Input is where the change comes from.
                    properties:
                      apiVersion:
                        description: APIVersion is that of the object.
                        type: string
                      kind:
                        description: Kind is that of the object.
                        type: string
                      name:
                        description: Name is that of the object.
                        type: string
                      namespace:
                        description: Namespace is that of the object, if it has one.
                        type: string
                      program:
                        description: Program is true if the change comes from a new
                          program. The object is then the operator's own Namespace.
                        type: boolean
                    required:
                    - apiVersion
                    - kind
                    - name
                    type: object
                  message:
                    description: Message is that of the condition UpToDate. It has
                      the workload's stage and place.
                    type: string
                  reason:
                    description: Reason is that of the condition UpToDate.
                    type: string
                required:
                - input
                - message
                - reason
                type: object
              rollouts:
                description: |-
                  Rollouts has the rollouts of this object's own changes. It also has those that this workload is part of and
                  reports on, since their input has no status.
                items:
                  description: Rollout is a change that reaches many workloads in
                    stages.
                  properties:
                    controller:
                      description: Controller is that of the workloads. Each module
                        stages its own workloads, and so does each shard.
                      type: string
                    failed:
                      description: Failed counts the workloads that have failed in
                        their stage, or were not ready in time.
                      format: int32
                      maximum: 2147483647
                      minimum: -2147483648
                      type: integer
                    firstFailure:
                      description: FirstFailure is the earliest of those.
                      properties:
                        message:
                          description: Message says what has failed.
                          type: string
                        reason:
                          description: Reason is that of its failure, or DeadlineExceeded.
                          type: string
                        workload:
                          description: Workload is its kind and name.
                          type: string
                      required:
                      - reason
                      - workload
                      type: object
                    input:
                      description: Input is where the change comes from.
                      properties:
                        apiVersion:
                          description: APIVersion is that of the object.
                          type: string
                        kind:
                          description: Kind is that of the object.
                          type: string
                        name:
                          description: Name is that of the object.
                          type: string
                        namespace:
                          description: Namespace is that of the object, if it has
                            one.
                          type: string
                        program:
                          description: Program is true if the change comes from a
                            new program. The object is then the operator's own Namespace.
                          type: boolean
                      required:
                      - apiVersion
                      - kind
                      - name
                      type: object
                    message:
                      description: Message says what is wrong with the input's annotations,
                        or that a rate limit holds the rollout up.
                      type: string
                    revision:
                      description: Revision identifies the change. The annotation
                        phaseline.io/rollout-promoted names it.
                      type: string
                    stage:
                      description: Stage is the last one that has begun, or 0 before
                        the first.
                      format: int32
                      maximum: 2147483647
                      minimum: -2147483648
                      type: integer
                    stages:
                      description: Stages is the number of stages.
                      format: int32
                      maximum: 2147483647
                      minimum: -2147483648
                      type: integer
                    state:
                      description: State is Progressing, Paused, Halted or Complete.
                      type: string
                    updated:
                      description: Updated counts the workloads that have the change
                        and do not halt it. They may not be ready.
                      format: int32
                      maximum: 2147483647
                      minimum: -2147483648
                      type: integer
                    waiting:
                      description: Waiting counts the workloads that have yet to get
                        the change.
                      format: int32
                      maximum: 2147483647
                      minimum: -2147483648
                      type: integer
                  required:
                  - input
                  - revision
                  - state
                  type: object
                type: array
              shard:
                description: Shard is the label selector of the operator that works
                  on the workload, if that has one.
                type: string
              unreadyChildren:
                description: UnreadyChildren is set while the workload is not ready,
                  if the operator has come to its children.
                properties:
                  complete:
                    description: Complete is true if all other children are as rendered,
                      and have the usual rule for readiness or meet their own.
                    type: boolean
                  items:
                    description: Items has up to 50 of them, those that have failed
                      first.
                    items:
                      description: UnreadyChild is one child, or all the children
                        of one source.
                      properties:
                        child:
                          description: Child is the kind and name of the child.
                          type: string
                        message:
                          description: Message says why.
                          type: string
                        source:
                          description: Source is the kind and name of a source, none
                            of whose children is known to be in order.
                          type: string
                        state:
                          description: State is Failed, Waiting or Unknown.
                          type: string
                      required:
                      - state
                      type: object
                    type: array
                type: object
              wantedNginxRevisionHash:
                description: WantedNginxRevisionHash stands for the spec that the
                  Nginx should have, replicas aside.
                type: string
              warnings:
                description: Warnings lists what is wrong with the workload but does
                  not stop it.
                items:
                  type: string
                type: array
            type: object
        type: object
    served: true
    storage: true
    subresources:
      scale:
        labelSelectorPath: .status.podSelector
        specReplicasPath: .spec.replicas
        statusReplicasPath: .status.currentReplicas
      status: {}
