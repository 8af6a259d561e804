{apiVersion: examples.phaseline.io/v1alpha1, kind: WebApp, metadata: {name: site}, spec: {image: "site.test/web:1", replicas: 3}}
