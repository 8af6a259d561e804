---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    controller-gen.kubebuilder.io/version: v0.23.0
  name: greetings.hello.example.com
spec:
  group: hello.example.com
  names:
    kind: Greeting
    listKind: GreetingList
    plural: greetings
    singular: greeting
  scope: Namespaced
  versions:
  - additionalPrinterColumns:
    - jsonPath: .status.conditions[?(@.type=="Ready")].status
      name: Ready
      type: string
    - jsonPath: .status.conditions[?(@.type=="Ready")].reason
      name: Reason
      type: string
    name: v1
    schema:
      openAPIV3Schema:
        description: Greeting greets somebody.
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
            description: GreetingSpec is what a user asks for.
            properties:
              who:
                description: Who is the one to greet.
                type: string
            required:
            - who
            type: object
          status:
            description: GreetingStatus has the conditions that the engine writes.
              Fields of the kind's own go beside them.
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
                      type: string
                    kind:
                      type: string
                    version:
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
              phase:
                description: Phase is the phase that the workload stands in, or Complete.
                type: string
              provisioned:
                description: Provisioned is true once the workload has been ready
                  for the first time.
                type: boolean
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
              warnings:
                description: Warnings lists what is wrong with the workload but does
                  not stop it.
                items:
                  type: string
                type: array
            type: object
        required:
        - spec
        type: object
    served: true
    storage: true
    subresources:
      status: {}
