name: prequel
kind: StandaloneWorkload
spec:
  api: {domain: phaseline.io, group: after.test, version: v1, kind: Prequel}
