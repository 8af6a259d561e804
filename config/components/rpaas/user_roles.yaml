# For people. Nothing is bound to these roles.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: phaseline-rpaasinstance-viewer-role
  labels: {phaseline.io/aggregate-to-viewer: phaseline}
rules:
  - apiGroups: [extensions.tsuru.io]
    resources: [rpaasinstances]
    verbs: [get, list, watch]
  - apiGroups: [extensions.tsuru.io]
    resources: [rpaasinstances/status]
    verbs: [get]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: phaseline-rpaasinstance-editor-role
rules:
  - apiGroups: [extensions.tsuru.io]
    resources: [rpaasinstances, rpaasinstances/scale]
    verbs: [get, list, watch, create, update, patch, delete]
  - apiGroups: [extensions.tsuru.io]
    resources: [rpaasinstances/status]
    verbs: [get]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: phaseline-rpaasvalidation-viewer-role
  labels: {phaseline.io/aggregate-to-viewer: phaseline}
rules:
  - apiGroups: [extensions.tsuru.io]
    resources: [rpaasvalidations]
    verbs: [get, list, watch]
  - apiGroups: [extensions.tsuru.io]
    resources: [rpaasvalidations/status]
    verbs: [get]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: phaseline-rpaasvalidation-editor-role
rules:
  - apiGroups: [extensions.tsuru.io]
    resources: [rpaasvalidations]
    verbs: [get, list, watch, create, update, patch, delete]
  - apiGroups: [extensions.tsuru.io]
    resources: [rpaasvalidations/status]
    verbs: [get]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: phaseline-rpaasplan-viewer-role
  labels: {phaseline.io/aggregate-to-viewer: phaseline}
rules:
  - apiGroups: [extensions.tsuru.io]
    resources: [rpaasplans]
    verbs: [get, list, watch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: phaseline-rpaasplan-editor-role
rules:
  - apiGroups: [extensions.tsuru.io]
    resources: [rpaasplans]
    verbs: [get, list, watch, create, update, patch, delete]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: phaseline-rpaasflavor-viewer-role
  labels: {phaseline.io/aggregate-to-viewer: phaseline}
rules:
  - apiGroups: [extensions.tsuru.io]
    resources: [rpaasflavors]
    verbs: [get, list, watch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: phaseline-rpaasflavor-editor-role
rules:
  - apiGroups: [extensions.tsuru.io]
    resources: [rpaasflavors]
    verbs: [get, list, watch, create, update, patch, delete]
