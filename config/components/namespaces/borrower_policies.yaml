# RBAC cannot say "only one's own". These policies do, for everybody who may not delete Namespaces anyway: that leaves
# out administrators, the operator and the garbage collector.
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: phaseline-reservations
spec:
  matchConstraints:
    resourceRules:
      - apiGroups: [cloud.redhat.com]
        apiVersions: ["*"]
        resources: [namespacereservations]
        operations: [CREATE, UPDATE, DELETE]
  matchConditions:
    - name: borrower
      expression: "!authorizer.group('').resource('namespaces').check('delete').allowed()"
  variables:
    - name: user
      expression: request.userInfo.username
    # bonfire spells the user's name so that it is a valid label.
    - name: spellings
      expression: "[variables.user, variables.user.replace('@', '_at_').replace(':', '_')]"
    - name: requester
      expression: "oldObject.?spec.?requester.orValue('')"
    - name: creator
      expression: "oldObject.?spec.?creator.orValue('')"
    - name: finalizersBefore
      expression: "oldObject == null ? [] : oldObject.metadata.?finalizers.orValue([])"
    - name: finalizersAfter
      expression: "object == null ? variables.finalizersBefore : object.metadata.?finalizers.orValue([])"
    - name: pauseBefore
      expression: "oldObject == null ? '' : oldObject.metadata.?annotations[?'phaseline.io/paused'].orValue('')"
    - name: pausedByBefore
      expression: "oldObject == null ? '' : oldObject.metadata.?annotations[?'phaseline.io/paused-by'].orValue('')"
    - name: loanBefore
      expression: "oldObject == null ? '' : oldObject.metadata.?annotations[?'phaseline.io/loan'].orValue('')"
  validations:
    - expression: >-
        request.operation == 'CREATE' || variables.requester in variables.spellings || variables.creator == variables.user ||
        authorizer.requestResource.check('manage').allowed()
      reason: Forbidden
      message: only its requester or its creator may change or delete a reservation
    - expression: "request.operation != 'CREATE' || object.?spec.?creator.orValue('') in ['', variables.user]"
      reason: Forbidden
      messageExpression: "'spec.creator must be your own user name, ' + variables.user"
    # The CRD says so too, but that of an earlier operator may still be installed.
    - expression: "request.operation != 'UPDATE' || object.?spec.?requester.orValue('') == variables.requester"
      message: spec.requester is immutable
    # After a restore from a backup, this leads a reservation to its namespace.
    - expression: "object == null || object.metadata.?annotations[?'phaseline.io/loan'].orValue('') == variables.loanBefore"
      reason: Forbidden
      message: only an administrator may set or change the annotation phaseline.io/loan
    # Each of the following would let a namespace outlast its reservation, or go without its teardown.
    - expression: >-
        object == null || object.metadata.?annotations[?'phaseline.io/paused'].orValue('') == variables.pauseBefore &&
        object.metadata.?annotations[?'phaseline.io/paused-by'].orValue('') == variables.pausedByBefore
      reason: Forbidden
      message: only an administrator may pause or resume a reservation
    - expression: >-
        !('orphan' in variables.finalizersAfter) && (request.operation != 'DELETE' ||
        request.options.?propagationPolicy.orValue('') != 'Orphan' && !request.options.?orphanDependents.orValue(false))
      reason: Forbidden
      message: only an administrator may keep a namespace beyond its reservation; delete it without --cascade=orphan
    - expression: >-
        !('capi-cleanup.cloud.redhat.com' in variables.finalizersBefore) ||
        'capi-cleanup.cloud.redhat.com' in variables.finalizersAfter
      reason: Forbidden
      message: only an administrator may remove the finalizer capi-cleanup.cloud.redhat.com
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: phaseline-reservations
spec:
  policyName: phaseline-reservations
  validationActions: [Deny]
---
# Reserving for somebody else is allowed, but whoever does it by mistake should hear of it at once.
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: phaseline-reservations-for-others
spec:
  matchConstraints:
    resourceRules:
      - apiGroups: [cloud.redhat.com]
        apiVersions: ["*"]
        resources: [namespacereservations]
        operations: [CREATE]
  variables:
    - name: user
      expression: request.userInfo.username
    - name: spellings
      expression: "[variables.user, variables.user.replace('@', '_at_').replace(':', '_')]"
  validations:
    - expression: >-
        object.?spec.?requester.orValue('') in variables.spellings || object.?spec.?creator.orValue('') != '' ||
        authorizer.requestResource.check('manage').allowed() ||
        authorizer.group('').resource('namespaces').check('delete').allowed()
      messageExpression: >-
        'neither spec.requester nor spec.creator is ' + variables.user + ', so you cannot extend or release this reservation'
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: phaseline-reservations-for-others
spec:
  policyName: phaseline-reservations-for-others
  validationActions: [Warn]
---
# A namespace's environments are cluster-scoped, so the borrower role reaches those of all namespaces.
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: phaseline-environments
spec:
  matchConstraints:
    resourceRules:
      - apiGroups: [cloud.redhat.com]
        apiVersions: ["*"]
        resources: [clowdenvironments, frontendenvironments]
        operations: [UPDATE, DELETE]
  matchConditions:
    - name: of-a-namespace
      expression: >-
        oldObject.metadata.?ownerReferences.orValue([]).exists(owner,
        owner.kind == 'Namespace' && oldObject.metadata.name == 'env-' + owner.name)
    - name: borrower
      expression: "!authorizer.group('').resource('namespaces').check('delete').allowed()"
  variables:
    - name: target
      expression: oldObject.metadata.name.substring(size('env-'))
  validations:
    # The operators of these kinds pass too, since they make Deployments there.
    - expression: authorizer.group('apps').resource('deployments').namespace(variables.target).check('create').allowed()
      reason: Forbidden
      messageExpression: "'only those who may deploy to namespace ' + variables.target + ' may change its environment'"
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: phaseline-environments
spec:
  policyName: phaseline-environments
  validationActions: [Deny]
