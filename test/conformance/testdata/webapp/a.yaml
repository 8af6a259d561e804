{apiVersion: examples.phaseline.io/v1alpha1, kind: WebApp, metadata: {name: site}, spec: {image: "site.test/web:1", host: site.example.com, env: {MODE: trial}}}
