(( define "given" ))
{apiVersion: malls.bench.phaseline.io/v1, kind: Mall, metadata: {namespace: default, name: mall}, spec: {}}
(( end ))

# A Shop waits for a Depot of its collection.
(( define "pair" ))
---
{apiVersion: malls.bench.phaseline.io/v1, kind: Shop, metadata: {namespace: default, name: (( . ))}, spec: {message: hello}}
---
{apiVersion: malls.bench.phaseline.io/v1, kind: Depot, metadata: {namespace: default, name: (( . ))}, spec: {message: hello}}
(( end ))

(( define "load" ))(( range .Size ))(( template "pair" printf "pair-%d" . ))(( end ))(( end ))

# One more of each joins the collection.
(( define "event" ))(( template "pair" printf "late-%d" .Event ))(( end ))
