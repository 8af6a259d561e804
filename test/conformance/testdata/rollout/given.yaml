{apiVersion: v1, kind: ConfigMap, metadata: {name: stall-a, labels: {source: stall}}}
---
{apiVersion: v1, kind: ConfigMap, metadata: {name: stall-b, labels: {source: stall}}}
---
{apiVersion: v1, kind: ConfigMap, metadata: {name: stall-c, labels: {source: stall}}}
