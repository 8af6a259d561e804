apiVersion: v2
name: shop
version: 1.0.0
appVersion: "2.1"
kubeVersion: ">= 1.30.0-0"
dependencies:
  - {name: helpers, version: 1.x.x}
  - {name: cache, version: 1.x.x, alias: sessions, condition: sessions.enabled}
  - name: cache
    version: 1.x.x
    alias: carts
    tags: [extras]
    import-values: [{child: exported, parent: imported}]
