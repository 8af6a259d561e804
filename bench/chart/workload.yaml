name: site
kind: StandaloneWorkload
spec:
  api: {domain: phaseline.io, group: charts.bench, version: v1, kind: Site}
  chart: {path: site}
