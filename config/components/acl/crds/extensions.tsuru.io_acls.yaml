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
  name: acls.extensions.tsuru.io
spec:
  group: extensions.tsuru.io
  names:
    kind: ACL
    listKind: ACLList
    plural: acls
    singular: acl
  scope: Namespaced
  versions:
  - additionalPrinterColumns:
    - jsonPath: .status.ready
      name: Ready
      type: boolean
    - jsonPath: .status.reason
      name: Reason
      type: string
    - jsonPath: .metadata.creationTimestamp
      name: Age
      type: date
    name: v1alpha1
    schema:
      openAPIV3Schema:
        description: ACL says where a Tsuru app, a Tsuru job or an rpaas instance
          may connect. It becomes one egress NetworkPolicy.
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
            description: ACLSpec is who may connect, and to what.
            properties:
              destinations:
                description: Destinations are all that the source may reach. An empty
                  list denies everything.
                items:
                  description: ACLDestination is one thing to reach. Of the fields
                    after ruleID, the first that is set counts.
                  properties:
                    externalDNS:
                      description: ACLExternalDNS is the addresses that a name has
                        had in the last seven days.
                      properties:
                        name:
                          description: Name is the host name whose addresses may be
                            reached.
                          type: string
                        ports:
                          description: Ports are the ports to allow. Without any,
                            all are.
                          items:
                            description: ACLPort is a port or a range of ports. A
                              bad one fails its destination, not the ACL, so the schema
                              accepts any.
                            properties:
                              endNumber:
                                description: EndNumber makes a range that ends here.
                                format: int64
                                type: integer
                              number:
                                description: Number is from 1 to 65535.
                                format: int64
                                type: integer
                              protocol:
                                description: Protocol is TCP, UDP or SCTP, in either
                                  case. Empty means TCP.
                                type: string
                            required:
                            - number
                            - protocol
                            type: object
                          type: array
                      required:
                      - name
                      type: object
                    externalIP:
                      description: ACLExternalIP is an address or a CIDR.
                      properties:
                        ip:
                          description: IP is an address, or a network as a CIDR.
                          type: string
                        ports:
                          description: Ports are the ports to allow. Without any,
                            all are.
                          items:
                            description: ACLPort is a port or a range of ports. A
                              bad one fails its destination, not the ACL, so the schema
                              accepts any.
                            properties:
                              endNumber:
                                description: EndNumber makes a range that ends here.
                                format: int64
                                type: integer
                              number:
                                description: Number is from 1 to 65535.
                                format: int64
                                type: integer
                              protocol:
                                description: Protocol is TCP, UDP or SCTP, in either
                                  case. Empty means TCP.
                                type: string
                            required:
                            - number
                            - protocol
                            type: object
                          type: array
                      required:
                      - ip
                      type: object
                    rpaasInstance:
                      description: RpaasInstance is an instance's pods and address,
                        on every port.
                      properties:
                        instance:
                          description: Instance is the instance's name in that service.
                          type: string
                        serviceName:
                          description: ServiceName is the name of the Tsuru service
                            that the instance belongs to.
                          type: string
                      required:
                      - instance
                      - serviceName
                      type: object
                    ruleID:
                      description: RuleID names the destination in the status.
                      type: string
                    tsuruApp:
                      description: TsuruApp is an app's pods and routers, on every
                        port.
                      type: string
                    tsuruAppPool:
                      description: TsuruAppPool is the pods of all apps in a pool,
                        on every port.
                      type: string
                  type: object
                type: array
              source:
                description: ACLSource selects pods in the ACL's namespace. The first
                  field that is set counts.
                properties:
                  rpaasInstance:
                    description: ACLRpaasInstance names an instance of nginx as a
                      service.
                    properties:
                      instance:
                        description: Instance is the instance's name in that service.
                        type: string
                      serviceName:
                        description: ServiceName is the name of the Tsuru service
                          that the instance belongs to.
                        type: string
                    required:
                    - instance
                    - serviceName
                    type: object
                  tsuruApp:
                    description: TsuruApp selects the pods of the Tsuru app of this
                      name.
                    type: string
                  tsuruJob:
                    description: TsuruJob selects the pods of the Tsuru job of this
                      name.
                    type: string
                type: object
            required:
            - destinations
            - source
            type: object
          status:
            default:
              observedGeneration: -1
            description: ACLStatus says what became of an ACL.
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
              errors:
                description: Errors are the destinations that did not give their usual
                  rules.
                items:
                  description: ACLRuleError is the trouble of a destination.
                  properties:
                    error:
                      description: Error says what is wrong.
                      type: string
                    ruleID:
                      description: RuleID is destinations[INDEX] for a destination
                        that has none.
                      type: string
                  required:
                  - error
                  - ruleID
                  type: object
                type: array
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
              lastRules:
                description: LastRules has the same for the hosts, apps and instances
                  that have no ruleID.
                items:
                  description: ACLLastRules are the rules that a destination without
                    a ruleID falls back on while its addresses are unknown.
                  properties:
                    digest:
                      description: Digest identifies the destination.
                      type: string
                    rules:
                      description: Rules are the last that could be worked out for
                        it.
                      items:
                        description: |-
                          NetworkPolicyEgressRule describes a particular set of traffic that is allowed out of pods
                          matched by a NetworkPolicySpec's podSelector. The traffic must match both ports and to.
                          This type is beta-level in 1.8
                        properties:
                          ports:
                            description: |-
                              ports is a list of destination ports for outgoing traffic.
                              Each item in this list is combined using a logical OR. If this field is
                              empty or missing, this rule matches all ports (traffic not restricted by port).
                              If this field is present and contains at least one item, then this rule allows
                              traffic only if the traffic matches at least one port in the list.
                            items:
                              description: NetworkPolicyPort describes a port to allow
                                traffic on
                              properties:
                                endPort:
                                  description: |-
                                    endPort indicates that the range of ports from port to endPort if set, inclusive,
                                    should be allowed by the policy. This field cannot be defined if the port field
                                    is not defined or if the port field is defined as a named (string) port.
                                    The endPort must be equal or greater than port.
                                  format: int32
                                  type: integer
                                port:
                                  anyOf:
                                  - type: integer
                                  - type: string
                                  description: |-
                                    port represents the port on the given protocol. This can either be a numerical or named
                                    port on a pod. If this field is not provided, this matches all port names and
                                    numbers.
                                    If present, only traffic on the specified protocol AND port will be matched.
                                  x-kubernetes-int-or-string: true
                                protocol:
                                  description: |-
                                    protocol represents the protocol (TCP, UDP, or SCTP) which traffic must match.
                                    If not specified, this field defaults to TCP.
                                  type: string
                              type: object
                            type: array
                            x-kubernetes-list-type: atomic
                          to:
                            description: |-
                              to is a list of destinations for outgoing traffic of pods selected for this rule.
                              Items in this list are combined using a logical OR operation. If this field is
                              empty or missing, this rule matches all destinations (traffic not restricted by
                              destination). If this field is present and contains at least one item, this rule
                              allows traffic only if the traffic matches at least one item in the to list.
                            items:
                              description: |-
                                NetworkPolicyPeer describes a peer to allow traffic to/from. Only certain combinations of
                                fields are allowed
                              properties:
                                ipBlock:
                                  description: |-
                                    ipBlock defines policy on a particular IPBlock. If this field is set then
                                    neither of the other fields can be.
                                  properties:
                                    cidr:
                                      description: |-
                                        cidr is a string representing the IPBlock
                                        Valid examples are "192.168.1.0/24" or "2001:db8::/64"
                                      type: string
                                    except:
                                      description: |-
                                        except is a slice of CIDRs that should not be included within an IPBlock
                                        Valid examples are "192.168.1.0/24" or "2001:db8::/64"
                                        Except values will be rejected if they are outside the cidr range
                                      items:
                                        type: string
                                      type: array
                                      x-kubernetes-list-type: atomic
                                  required:
                                  - cidr
                                  type: object
                                namespaceSelector:
                                  description: |-
                                    namespaceSelector selects namespaces using cluster-scoped labels. This field follows
                                    standard label selector semantics; if present but empty, it selects all namespaces.

                                    If podSelector is also set, then the NetworkPolicyPeer as a whole selects
                                    the pods matching podSelector in the namespaces selected by namespaceSelector.
                                    Otherwise it selects all pods in the namespaces selected by namespaceSelector.
                                  properties:
                                    matchExpressions:
                                      description: matchExpressions is a list of label
                                        selector requirements. The requirements are
                                        ANDed.
                                      items:
                                        description: |-
                                          A label selector requirement is a selector that contains values, a key, and an operator that
                                          relates the key and values.
                                        properties:
                                          key:
                                            description: key is the label key that
                                              the selector applies to.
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
                                podSelector:
                                  description: |-
                                    podSelector is a label selector which selects pods. This field follows standard label
                                    selector semantics; if present but empty, it selects all pods.

                                    If namespaceSelector is also set, then the NetworkPolicyPeer as a whole selects
                                    the pods matching podSelector in the Namespaces selected by NamespaceSelector.
                                    Otherwise it selects the pods matching podSelector in the policy's own namespace.
                                  properties:
                                    matchExpressions:
                                      description: matchExpressions is a list of label
                                        selector requirements. The requirements are
                                        ANDed.
                                      items:
                                        description: |-
                                          A label selector requirement is a selector that contains values, a key, and an operator that
                                          relates the key and values.
                                        properties:
                                          key:
                                            description: key is the label key that
                                              the selector applies to.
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
                              type: object
                            type: array
                            x-kubernetes-list-type: atomic
                        type: object
                      type: array
                  required:
                  - digest
                  type: object
                type: array
              networkPolicy:
                description: NetworkPolicy is the name of the policy.
                type: string
              observedGeneration:
                description: ObservedGeneration is the generation that this status
                  describes. It is -1 until there is a status.
                format: int64
                type: integer
              phase:
                description: Phase is the phase that the workload stands in, or Complete.
                type: string
              provisioned:
                description: Provisioned is true once the workload has been ready
                  for the first time.
                type: boolean
              ready:
                description: Ready is true when the policy is applied and no destination
                  has an error.
                type: boolean
              reason:
                description: Reason says why the ACL is not ready.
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
              stale:
                description: Stale has the last rules of each ruleID.
                items:
                  description: ACLStaleRules are the rules that a ruleID falls back
                    on while its addresses are unknown.
                  properties:
                    digest:
                      description: Digest identifies the destination that the rules
                        were made for. They serve no other.
                      type: string
                    ruleID:
                      description: RuleID is that of the destinations.
                      type: string
                    rules:
                      description: Rules are the last that could be worked out for
                        them.
                      items:
                        description: |-
                          NetworkPolicyEgressRule describes a particular set of traffic that is allowed out of pods
                          matched by a NetworkPolicySpec's podSelector. The traffic must match both ports and to.
                          This type is beta-level in 1.8
                        properties:
                          ports:
                            description: |-
                              ports is a list of destination ports for outgoing traffic.
                              Each item in this list is combined using a logical OR. If this field is
                              empty or missing, this rule matches all ports (traffic not restricted by port).
                              If this field is present and contains at least one item, then this rule allows
                              traffic only if the traffic matches at least one port in the list.
                            items:
                              description: NetworkPolicyPort describes a port to allow
                                traffic on
                              properties:
                                endPort:
                                  description: |-
                                    endPort indicates that the range of ports from port to endPort if set, inclusive,
                                    should be allowed by the policy. This field cannot be defined if the port field
                                    is not defined or if the port field is defined as a named (string) port.
                                    The endPort must be equal or greater than port.
                                  format: int32
                                  type: integer
                                port:
                                  anyOf:
                                  - type: integer
                                  - type: string
                                  description: |-
                                    port represents the port on the given protocol. This can either be a numerical or named
                                    port on a pod. If this field is not provided, this matches all port names and
                                    numbers.
                                    If present, only traffic on the specified protocol AND port will be matched.
                                  x-kubernetes-int-or-string: true
                                protocol:
                                  description: |-
                                    protocol represents the protocol (TCP, UDP, or SCTP) which traffic must match.
                                    If not specified, this field defaults to TCP.
                                  type: string
                              type: object
                            type: array
                            x-kubernetes-list-type: atomic
                          to:
                            description: |-
                              to is a list of destinations for outgoing traffic of pods selected for this rule.
                              Items in this list are combined using a logical OR operation. If this field is
                              empty or missing, this rule matches all destinations (traffic not restricted by
                              destination). If this field is present and contains at least one item, this rule
                              allows traffic only if the traffic matches at least one item in the to list.
                            items:
                              description: |-
                                NetworkPolicyPeer describes a peer to allow traffic to/from. Only certain combinations of
                                fields are allowed
                              properties:
                                ipBlock:
                                  description: |-
                                    ipBlock defines policy on a particular IPBlock. If this field is set then
                                    neither of the other fields can be.
                                  properties:
                                    cidr:
                                      description: |-
                                        cidr is a string representing the IPBlock
                                        Valid examples are "192.168.1.0/24" or "2001:db8::/64"
                                      type: string
                                    except:
                                      description: |-
                                        except is a slice of CIDRs that should not be included within an IPBlock
                                        Valid examples are "192.168.1.0/24" or "2001:db8::/64"
                                        Except values will be rejected if they are outside the cidr range
                                      items:
                                        type: string
                                      type: array
                                      x-kubernetes-list-type: atomic
                                  required:
                                  - cidr
                                  type: object
                                namespaceSelector:
                                  description: |-
                                    namespaceSelector selects namespaces using cluster-scoped labels. This field follows
                                    standard label selector semantics; if present but empty, it selects all namespaces.

                                    If podSelector is also set, then the NetworkPolicyPeer as a whole selects
                                    the pods matching podSelector in the namespaces selected by namespaceSelector.
                                    Otherwise it selects all pods in the namespaces selected by namespaceSelector.
                                  properties:
                                    matchExpressions:
                                      description: matchExpressions is a list of label
                                        selector requirements. The requirements are
                                        ANDed.
                                      items:
                                        description: |-
                                          A label selector requirement is a selector that contains values, a key, and an operator that
                                          relates the key and values.
                                        properties:
                                          key:
                                            description: key is the label key that
                                              the selector applies to.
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
                                podSelector:
                                  description: |-
                                    podSelector is a label selector which selects pods. This field follows standard label
                                    selector semantics; if present but empty, it selects all pods.

                                    If namespaceSelector is also set, then the NetworkPolicyPeer as a whole selects
                                    the pods matching podSelector in the Namespaces selected by NamespaceSelector.
                                    Otherwise it selects the pods matching podSelector in the policy's own namespace.
                                  properties:
                                    matchExpressions:
                                      description: matchExpressions is a list of label
                                        selector requirements. The requirements are
                                        ANDed.
                                      items:
                                        description: |-
                                          A label selector requirement is a selector that contains values, a key, and an operator that
                                          relates the key and values.
                                        properties:
                                          key:
                                            description: key is the label key that
                                              the selector applies to.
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
                              type: object
                            type: array
                            x-kubernetes-list-type: atomic
                        type: object
                      type: array
                    shares:
                      description: Shares divide the rules, in order, where several
                        destinations have the ruleID.
                      items:
                        description: ACLStaleShare is the part of a ruleID's rules
                          that one destination gave.
                        properties:
                          count:
                            description: Count is the number of its rules.
                            type: integer
                          digest:
                            description: Digest identifies the destination.
                            type: string
                        required:
                        - count
                        - digest
                        type: object
                      type: array
                  required:
                  - ruleID
                  - rules
                  type: object
                type: array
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
              warningErrors:
                description: WarningErrors do not affect readiness.
                items:
                  type: string
                type: array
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
