apiVersion: kubelet.config.k8s.io/v1beta1
kind: KubeletConfiguration
containerRuntimeEndpoint: unix:///run/containerd/containerd.sock
volumePluginDir: ${DIR}/volume-plugins
resolvConf: ""
# Only the API server is there to call it, for logs.
authentication: {anonymous: {enabled: true}, webhook: {enabled: false}}
authorization: {mode: AlwaysAllow}
# The machine is not the node's alone, so it manages none of the machine's resources.
cgroupDriver: cgroupfs
cgroupsPerQOS: false
enforceNodeAllocatable: []
failSwapOn: false
featureGates: {KubeletInUserNamespace: true}
evictionHard: {nodefs.available: 10Mi, imagefs.available: 10Mi}
imageGCHighThresholdPercent: 100
