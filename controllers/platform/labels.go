package platform

import "k8s.io/apimachinery/pkg/labels"

const capabilityLabel = "capabilities.tbd.io/capability"

// commonLabels go on every child. They are part of the Deployments' selectors, which are immutable: never change them.
func commonLabels(more labels.Set) labels.Set {
	return labels.Merge(labels.Set{
		capabilityLabel:                        "platform-config",
		"capabilities.tbd.io/version":          "v0.0.1",
		"capabilities.tbd.io/platform-version": "unstable",
		"app.kubernetes.io/version":            "unstable",
		"app.kubernetes.io/part-of":            "platform",
		"app.kubernetes.io/managed-by":         "platform-config-operator",
	}, more)
}
