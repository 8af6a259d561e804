(( define "given" ))
{apiVersion: cloud.redhat.com/v1alpha1, kind: NamespacePool, metadata: {name: default}, spec: {size: 0}}
(( end ))

(( define "load" ))
(( range .Size ))
---
{apiVersion: cloud.redhat.com/v1alpha1, kind: NamespaceReservation, metadata: {name: r(( printf "%04d" . ))}, spec: {requester: bench}}
(( end ))
(( end ))

# One more joins the queue.
(( define "event" ))
{apiVersion: cloud.redhat.com/v1alpha1, kind: NamespaceReservation, metadata: {name: s(( .Event ))}, spec: {requester: bench}}
(( end ))
