apiVersion: extensions.tsuru.io/v1alpha1
kind: RpaasInstance
metadata:
  name: proxy
  labels: {rpaas.extensions.tsuru.io/service-name: rpaas, rpaas.extensions.tsuru.io/instance-name: proxy}
spec: {planName: small, allowedUpstreams: [{host: 192.0.2.2, port: 443}]}
---
{apiVersion: tsuru.io/v1, kind: App, metadata: {name: orders}, spec: {namespaceName: default}}
---
apiVersion: batch/v1
kind: CronJob
metadata: {name: nightly, labels: {tsuru.io/job-name: nightly}}
spec: {schedule: "0 3 * * *", jobTemplate: {spec: {template: {spec: {restartPolicy: Never, containers: [{name: job, image: job}]}}}}}
