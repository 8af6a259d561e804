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
  name: namespacepools.cloud.redhat.com
spec:
  group: cloud.redhat.com
  names:
    kind: NamespacePool
    listKind: NamespacePoolList
    plural: namespacepools
    shortNames:
    - nspool
    singular: namespacepool
  scope: Cluster
  versions:
  - additionalPrinterColumns:
    - jsonPath: .spec.size
      name: Pool Size
      type: string
    - jsonPath: .status.ready
      name: Ready
      type: string
    - jsonPath: .status.creating
      name: Creating
      type: string
    - jsonPath: .status.reserved
      name: Reserved
      type: string
    - jsonPath: .status.conditions[?(@.type=="Ready")].status
      name: Pool Ready
      type: string
    - jsonPath: .status.conditions[?(@.type=="Ready")].reason
      name: Reason
      type: string
    name: v1alpha1
    schema:
      openAPIV3Schema:
        description: NamespacePool keeps furnished namespaces idle, for reservations
          to take.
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
            description: NamespacePoolSpec is the spec of a NamespacePool.
            properties:
              access:
                description: Access says who may do what in a reserved namespace.
                properties:
                  bindRequester:
                    description: BindRequester adds the reservation's requester and
                      creator, unless it is false.
                    type: boolean
                  clusterRole:
                    description: ClusterRole is what is granted. The default is admin,
                      or edit in a pool named minimal-secure.
                    type: string
                  subjects:
                    description: Subjects, if present, replace the group ephemeral-users
                      and the account ephemeral-base/ephemeral-bot.
                    items:
                      description: |-
                        Subject contains a reference to the object or user identities a role binding applies to.  This can either hold a direct API object reference,
                        or a value for non-objects such as user and group names.
                      properties:
                        apiGroup:
                          description: |-
                            apiGroup holds the API group of the referenced subject.
                            Defaults to "" for ServiceAccount subjects.
                            Defaults to "rbac.authorization.k8s.io" for User and Group subjects.
                          type: string
                        kind:
                          description: |-
                            kind of object being referenced. Values defined by this API group are "User", "Group", and "ServiceAccount".
                            If the Authorizer does not recognized the kind value, the Authorizer should report an error.
                          type: string
                        name:
                          description: name of the object being referenced.
                          type: string
                        namespace:
                          description: |-
                            namespace of the referenced object.  If the object kind is non-namespace, such as "User" or "Group", and this value is not empty
                            the Authorizer should report an error.
                          type: string
                      required:
                      - kind
                      - name
                      type: object
                      x-kubernetes-map-type: atomic
                    type: array
                type: object
              allowedSecretSourceNamespaces:
                description: AllowedSecretSourceNamespaces are the further sources
                  that a reservation may name. "*" allows any.
                items:
                  type: string
                type: array
              clowdenvironment:
                description: ClowdEnvironment is the spec of each namespace's ClowdEnvironment.
                type: object
                x-kubernetes-preserve-unknown-fields: true
              creationTimeout:
                description: |-
                  CreationTimeout is how long a namespace may take to turn ready before it is replaced. The default is 30m; 0s is
                  for ever.
                type: string
              defaultSecretSourceNamespace:
                description: DefaultSecretSourceNamespace holds the Secrets that each
                  namespace gets. The default is ephemeral-base.
                type: string
              description:
                description: Description is shown by clients.
                type: string
              limitrange:
                description: LimitRange is made in each namespace, if it has limits.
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
                    description: TemplateMetadata is the metadata of an object that
                      each namespace gets.
                    properties:
                      annotations:
                        additionalProperties:
                          type: string
                        description: Annotations are added to the object's annotations.
                        type: object
                      finalizers:
                        description: Finalizers are ignored.
                        items:
                          type: string
                        type: array
                      labels:
                        additionalProperties:
                          type: string
                        description: Labels are added to the object's labels.
                        type: object
                      name:
                        description: Name is that of the object in each namespace.
                        type: string
                      namespace:
                        description: Namespace is ignored.
                        type: string
                    type: object
                  spec:
                    description: LimitRangeSpec is the spec of a LimitRange.
                    properties:
                      limits:
                        description: Limits are the bounds and defaults for each type
                          of object.
                        items:
                          description: LimitRangeItem defines a min/max usage limit
                            for any resource that matches on kind.
                          properties:
                            default:
                              additionalProperties:
                                anyOf:
                                - type: integer
                                - type: string
                                pattern: ^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))))?$
                                x-kubernetes-int-or-string: true
                              description: Default resource requirement limit value
                                by resource name if resource limit is omitted.
                              type: object
                            defaultRequest:
                              additionalProperties:
                                anyOf:
                                - type: integer
                                - type: string
                                pattern: ^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))))?$
                                x-kubernetes-int-or-string: true
                              description: DefaultRequest is the default resource
                                requirement request value by resource name if resource
                                request is omitted.
                              type: object
                            max:
                              additionalProperties:
                                anyOf:
                                - type: integer
                                - type: string
                                pattern: ^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))))?$
                                x-kubernetes-int-or-string: true
                              description: Max usage constraints on this kind by resource
                                name.
                              type: object
                            maxLimitRequestRatio:
                              additionalProperties:
                                anyOf:
                                - type: integer
                                - type: string
                                pattern: ^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))))?$
                                x-kubernetes-int-or-string: true
                              description: MaxLimitRequestRatio if specified, the
                                named resource must have a request and limit that
                                are both non-zero where limit divided by request is
                                less than or equal to the enumerated value; this represents
                                the max burst for the named resource.
                              type: object
                            min:
                              additionalProperties:
                                anyOf:
                                - type: integer
                                - type: string
                                pattern: ^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))))?$
                                x-kubernetes-int-or-string: true
                              description: Min usage constraints on this kind by resource
                                name.
                              type: object
                            type:
                              description: Type of resource that this limit applies
                                to.
                              type: string
                          required:
                          - type
                          type: object
                        type: array
                    type: object
                type: object
              local:
                description: Local makes plain Namespaces also where OpenShift Projects
                  could be requested.
                type: boolean
              maxDuration:
                description: MaxDuration caps the duration of reservations, such as
                  72h.
                type: string
              namePrefix:
                description: NamePrefix starts each namespace's name. It is a DNS
                  label of at most 40 characters; the default is ephemeral.
                type: string
              namespaceMetadata:
                description: NamespaceMetadata goes on each Namespace.
                properties:
                  annotations:
                    additionalProperties:
                      type: string
                    description: Annotations are added to the object's annotations.
                    type: object
                  labels:
                    additionalProperties:
                      type: string
                    description: Labels are added to the object's labels.
                    type: object
                type: object
              resourcequotas:
                description: ResourceQuotas are made in each namespace.
                properties:
                  apiVersion:
                    description: |-
                      APIVersion defines the versioned schema of this representation of an object.
                      Servers should convert recognized schemas to the latest internal value, and
                      may reject unrecognized values.
                      More info: https://git.k8s.io/community/contributors/devel/sig-architecture/api-conventions.md#resources
                    type: string
                  items:
                    description: Items are the quotas.
                    items:
                      description: ResourceQuota has the shape of Kubernetes' own.
                        It needs a name.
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
                          description: TemplateMetadata is the metadata of an object
                            that each namespace gets.
                          properties:
                            annotations:
                              additionalProperties:
                                type: string
                              description: Annotations are added to the object's annotations.
                              type: object
                            finalizers:
                              description: Finalizers are ignored.
                              items:
                                type: string
                              type: array
                            labels:
                              additionalProperties:
                                type: string
                              description: Labels are added to the object's labels.
                              type: object
                            name:
                              description: Name is that of the object in each namespace.
                              type: string
                            namespace:
                              description: Namespace is ignored.
                              type: string
                          type: object
                        spec:
                          description: ResourceQuotaSpec defines the desired hard
                            limits to enforce for Quota.
                          properties:
                            hard:
                              additionalProperties:
                                anyOf:
                                - type: integer
                                - type: string
                                pattern: ^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))))?$
                                x-kubernetes-int-or-string: true
                              description: |-
                                hard is the set of desired hard limits for each named resource.
                                More info: https://kubernetes.io/docs/concepts/policy/resource-quotas/
                              type: object
                            scopeSelector:
                              description: |-
                                scopeSelector is also a collection of filters like scopes that must match each object tracked by a quota
                                but expressed using ScopeSelectorOperator in combination with possible values.
                                For a resource to match, both scopes AND scopeSelector (if specified in spec), must be matched.
                              properties:
                                matchExpressions:
                                  description: A list of scope selector requirements
                                    by scope of the resources.
                                  items:
                                    description: |-
                                      A scoped-resource selector requirement is a selector that contains values, a scope name, and an operator
                                      that relates the scope name and values.
                                    properties:
                                      operator:
                                        description: |-
                                          Represents a scope's relationship to a set of values.
                                          Valid operators are In, NotIn, Exists, DoesNotExist.
                                        type: string
                                      scopeName:
                                        description: The name of the scope that the
                                          selector applies to.
                                        type: string
                                      values:
                                        description: |-
                                          An array of string values. If the operator is In or NotIn,
                                          the values array must be non-empty. If the operator is Exists or DoesNotExist,
                                          the values array must be empty.
                                          This array is replaced during a strategic merge patch.
                                        items:
                                          type: string
                                        type: array
                                        x-kubernetes-list-type: atomic
                                    required:
                                    - operator
                                    - scopeName
                                    type: object
                                  type: array
                                  x-kubernetes-list-type: atomic
                              type: object
                              x-kubernetes-map-type: atomic
                            scopes:
                              description: |-
                                A collection of filters that must match each object tracked by a quota.
                                If not specified, the quota matches all objects.
                              items:
                                description: A ResourceQuotaScope defines a filter
                                  that must match each object tracked by a quota
                                type: string
                              type: array
                              x-kubernetes-list-type: atomic
                          type: object
                        status:
                          description: Status is ignored.
                          properties:
                            hard:
                              additionalProperties:
                                anyOf:
                                - type: integer
                                - type: string
                                pattern: ^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))))?$
                                x-kubernetes-int-or-string: true
                              description: |-
                                Hard is the set of enforced hard limits for each named resource.
                                More info: https://kubernetes.io/docs/concepts/policy/resource-quotas/
                              type: object
                            used:
                              additionalProperties:
                                anyOf:
                                - type: integer
                                - type: string
                                pattern: ^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))))?$
                                x-kubernetes-int-or-string: true
                              description: Used is the current observed total usage
                                of the resource in the namespace.
                              type: object
                          type: object
                      type: object
                    type: array
                  kind:
                    description: |-
                      Kind is a string value representing the REST resource this object represents.
                      Servers may infer this from the endpoint the client submits requests to.
                      Cannot be updated.
                      In CamelCase.
                      More info: https://git.k8s.io/community/contributors/devel/sig-architecture/api-conventions.md#types-kinds
                    type: string
                  metadata:
                    description: Metadata is ignored.
                    properties:
                      continue:
                        description: |-
                          continue may be set if the user set a limit on the number of items returned, and indicates that
                          the server has more data available. The value is opaque and may be used to issue another request
                          to the endpoint that served this list to retrieve the next set of available objects. Continuing a
                          consistent list may not be possible if the server configuration has changed or more than a few
                          minutes have passed. The resourceVersion field returned when using this continue value will be
                          identical to the value in the first response, unless you have received this token from an error
                          message.
                        type: string
                      remainingItemCount:
                        description: |-
                          remainingItemCount is the number of subsequent items in the list which are not included in this
                          list response. If the list request contained label or field selectors, then the number of
                          remaining items is unknown and the field will be left unset and omitted during serialization.
                          If the list is complete (either because it is not chunking or because this is the last chunk),
                          then there are no more remaining items and this field will be left unset and omitted during
                          serialization.
                          Servers older than v1.15 do not set this field.
                          The intended use of the remainingItemCount is *estimating* the size of a collection. Clients
                          should not rely on the remainingItemCount to be set or to be exact.
                        format: int64
                        type: integer
                      resourceVersion:
                        description: |-
                          String that identifies the server's internal version of this object that
                          can be used by clients to determine when objects have changed.
                          Value must be treated as opaque by clients and passed unmodified back to the server.
                          Populated by the system.
                          Read-only.
                          More info: https://git.k8s.io/community/contributors/devel/sig-architecture/api-conventions.md#concurrency-control-and-consistency
                        type: string
                      selfLink:
                        description: 'Deprecated: selfLink is a legacy read-only field
                          that is no longer populated by the system.'
                        type: string
                      shardInfo:
                        description: |-
                          shardInfo is set when the list is a filtered subset of the full collection,
                          as selected by a shard selector on the request. It echoes back the selector
                          so clients can verify which shard they received and merge sharded responses.
                          Clients should not cache sharded list responses as a full representation
                          of the collection.

                          This is an alpha field and requires enabling the ShardedListAndWatch feature gate.
                        properties:
                          selector:
                            description: |-
                              selector is the shard selector string from the request, echoed back so clients
                              can verify which shard they received and merge responses from multiple shards.
                            type: string
                        required:
                        - selector
                        type: object
                    type: object
                type: object
              resources:
                description: |-
                  Resources are manifests, applied in order to each namespace. ${NAMESPACE} and ${POOL} are replaced in their
                  values.
                items:
                  type: object
                  x-kubernetes-preserve-unknown-fields: true
                type: array
              secretSelector:
                description: SecretSelector picks more of the Secrets there.
                properties:
                  matchExpressions:
                    description: matchExpressions is a list of label selector requirements.
                      The requirements are ANDed.
                    items:
                      description: |-
                        A label selector requirement is a selector that contains values, a key, and an operator that
                        relates the key and values.
                      properties:
                        key:
                          description: key is the label key that the selector applies
                            to.
                          type: string
                        operator:
                          description: |-
                            operator represents a key's relationship to a set of values.
                            Valid operators are In, NotIn, Exists and DoesNotExist.
                          type: string
                        values:
                          description: |-
                            values is an array of string values. If the operator is In or NotIn,
                            the values array must be non-empty. If the operator is Exists or DoesNotExist,
                            the values array must be empty. This array is replaced during a strategic
                            merge patch.
                          items:
                            type: string
                          type: array
                          x-kubernetes-list-type: atomic
                      required:
                      - key
                      - operator
                      type: object
                    type: array
                    x-kubernetes-list-type: atomic
                  matchLabels:
                    additionalProperties:
                      type: string
                    description: |-
                      matchLabels is a map of {key,value} pairs. A single {key,value} in the matchLabels
                      map is equivalent to an element of matchExpressions, whose key field is "key", the
                      operator is "In", and the values array contains only "value". The requirements are ANDed.
                    type: object
                type: object
                x-kubernetes-map-type: atomic
              size:
                description: Size is the number of idle namespaces to keep.
                type: integer
              sizeLimit:
                description: SizeLimit caps all namespaces of the pool, the reserved
                  ones too.
                type: integer
              teamSecretSourceNamespace:
                description: TeamSecretSourceNamespace holds the Secrets of this pool's
                  teams. The default is ephemeral-hcm-ai.
                type: string
              teams:
                description: Teams have Secrets for the reservations that name them.
                items:
                  description: Team is a named set of Secrets.
                  properties:
                    name:
                      description: Name is what a reservation calls the team.
                      type: string
                    secrets:
                      description: Secrets are copied into the namespace of such a
                        reservation.
                      items:
                        description: TeamSecret is a Secret of a team.
                        properties:
                          destName:
                            description: DestName is the name of the copy. The default
                              is Name.
                            type: string
                          name:
                            description: Name is that of the Secret in the teams'
                              source namespace.
                            type: string
                        required:
                        - name
                        type: object
                      type: array
                  required:
                  - name
                  - secrets
                  type: object
                type: array
            required:
            - size
            type: object
          status:
            default:
              observedGeneration: -1
            description: NamespacePoolStatus is the status of a NamespacePool.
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
              creating:
                description: Creating counts the idle namespaces that cannot be yet.
                type: integer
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
              observedGeneration:
                description: ObservedGeneration is the generation that this status
                  describes. It is -1 until there is a status.
                format: int64
                type: integer
              pendingProjects:
                description: PendingProjects names the OpenShift Projects that the
                  pool has asked for and not taken in yet.
                items:
                  type: string
                type: array
              phase:
                description: Phase is the phase that the workload stands in, or Complete.
                type: string
              provisioned:
                description: Provisioned is true once the workload has been ready
                  for the first time.
                type: boolean
              ready:
                description: Ready counts the idle namespaces that can be reserved.
                type: integer
              reserved:
                description: Reserved counts the namespaces that were lent, until
                  they are gone.
                type: integer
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
                      type: integer
                    stages:
                      description: Stages is the number of stages.
                      format: int32
                      type: integer
                    state:
                      description: State is Progressing, Paused, Halted or Complete.
                      type: string
                    updated:
                      description: Updated counts the workloads that have the change
                        and do not halt it. They may not be ready.
                      format: int32
                      type: integer
                    waiting:
                      description: Waiting counts the workloads that have yet to get
                        the change.
                      format: int32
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
              waiting:
                description: Waiting counts the reservations in the queue.
                type: integer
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
      status: {}
