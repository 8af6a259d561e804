{apiVersion: v1, kind: ConfigMap, metadata: {name: shop, labels: {source: shop}}, data: {colour: red}}
