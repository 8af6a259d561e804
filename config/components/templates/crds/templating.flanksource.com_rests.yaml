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
  name: rests.templating.flanksource.com
spec:
  group: templating.flanksource.com
  names:
    kind: REST
    listKind: RESTList
    plural: rests
    singular: rest
  scope: Cluster
  versions:
  - additionalPrinterColumns:
    - jsonPath: .status.observedGeneration
      name: Observed
      type: string
    - jsonPath: .status.readyStatus
      name: Ready
      type: string
    - jsonPath: .status.readyReason
      name: Reason
      type: string
    - jsonPath: .status.lastError
      name: Error
      type: string
    - jsonPath: .metadata.creationTimestamp
      name: Age
      type: date
    name: v1
    schema:
      openAPIV3Schema:
        description: REST makes one HTTP call for each change of its spec, and another
          when it is deleted.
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
            description: RESTSpec is the spec of a REST.
            properties:
              auth:
                description: Auth is sent as Basic authentication.
                properties:
                  namespace:
                    description: Namespace holds the Secrets and ConfigMaps.
                    type: string
                  password:
                    description: ValueSource is a key of a Secret or of a ConfigMap.
                    properties:
                      configMapKeyRef:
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
                            description: Specify whether the ConfigMap or its key
                              must be defined
                            type: boolean
                        required:
                        - key
                        type: object
                        x-kubernetes-map-type: atomic
                      secretKeyRef:
                        description: SecretKeySelector selects a key of a Secret.
                        properties:
                          key:
                            description: The key of the secret to select from.  Must
                              be a valid secret key.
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
                            description: Specify whether the Secret or its key must
                              be defined
                            type: boolean
                        required:
                        - key
                        type: object
                        x-kubernetes-map-type: atomic
                    type: object
                  username:
                    description: ValueSource is a key of a Secret or of a ConfigMap.
                    properties:
                      configMapKeyRef:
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
                            description: Specify whether the ConfigMap or its key
                              must be defined
                            type: boolean
                        required:
                        - key
                        type: object
                        x-kubernetes-map-type: atomic
                      secretKeyRef:
                        description: SecretKeySelector selects a key of a Secret.
                        properties:
                          key:
                            description: The key of the secret to select from.  Must
                              be a valid secret key.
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
                            description: Specify whether the Secret or its key must
                              be defined
                            type: boolean
                        required:
                        - key
                        type: object
                        x-kubernetes-map-type: atomic
                    type: object
                type: object
              headers:
                additionalProperties:
                  type: string
                description: Headers are sent with both calls, as they are written.
                type: object
              remove:
                description: Remove is the call on deletion.
                properties:
                  body:
                    description: Body is a template.
                    type: string
                  method:
                    description: Method defaults to GET.
                    type: string
                  status:
                    additionalProperties:
                      type: string
                    description: Status has a template for each key of the status,
                      which also sees .response. It is used for update only.
                    type: object
                  url:
                    description: URL is a template.
                    type: string
                type: object
              serviceAccount:
                description: ServiceAccount is impersonated for auth and kget.
                properties:
                  name:
                    description: Name is that of the service account.
                    maxLength: 253
                    pattern: ^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$
                    type: string
                  namespace:
                    description: Namespace is that of the service account.
                    maxLength: 63
                    pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                    type: string
                required:
                - name
                - namespace
                type: object
              update:
                description: Update is the call for each generation.
                properties:
                  body:
                    description: Body is a template.
                    type: string
                  method:
                    description: Method defaults to GET.
                    type: string
                  status:
                    additionalProperties:
                      type: string
                    description: Status has a template for each key of the status,
                      which also sees .response. It is used for update only.
                    type: object
                  url:
                    description: URL is a template.
                    type: string
                type: object
              url:
                description: URL is used, as it is written, by an action whose own
                  renders empty.
                type: string
            type: object
          status:
            additionalProperties:
              type: string
            default:
              observedGeneration: "0"
            description: |-
              Status has the keys of spec.update.status, and observedGeneration, readyStatus, readyReason, lastUpdated and
              lastError.
            type: object
        required:
        - spec
        type: object
    served: true
    storage: true
    subresources:
      status: {}
