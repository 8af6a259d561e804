{apiVersion: examples.phaseline.io/v1alpha1, kind: WebApp, metadata: {name: site}, spec: {host: site.example.com, env: {MODE: trial}}}
