package apply

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/phaseline/phaseline/internal/engine/child"
	"github.com/phaseline/phaseline/internal/engine/ownership"
	"github.com/phaseline/phaseline/internal/kube/object"
)

// The API server derives some fields from others, or from the old object. An apply leaves a derived value in place
// when its source changes, so the update names the derived field too, and the child ends up as a new one would.
//
// The rules are in Kubernetes' pkg/apis/core/v1/defaults.go, pkg/apis/networking/v1/defaults.go and
// pkg/registry/core/service/storage.

var (
	podKind           = schema.GroupKind{Kind: "Pod"}
	networkPolicyKind = schema.GroupKind{Group: "networking.k8s.io", Kind: "NetworkPolicy"}

	// builtInPodTemplates omits custom kinds, in which the server derives nothing.
	builtInPodTemplates = map[schema.GroupKind]child.Path{
		{Kind: "PodTemplate"}:                {"template", "spec"},
		{Kind: "ReplicationController"}:      podTemplate,
		{Group: "apps", Kind: "Deployment"}:  podTemplate,
		{Group: "apps", Kind: "ReplicaSet"}:  podTemplate,
		{Group: "apps", Kind: "StatefulSet"}: podTemplate,
		{Group: "apps", Kind: "DaemonSet"}:   podTemplate,
		{Group: "batch", Kind: "Job"}:        podTemplate,
		{Group: "batch", Kind: "CronJob"}:    jobPodTemplate,
	}
)

func (s *syncer) resetDerived(desired *unstructured.Unstructured) {
	kind := s.want.Ref.GroupKind()
	path := builtInPodTemplates[kind]
	if path == nil {
		path = child.Path{"spec"}
	}
	spec := s.section(desired, path...)
	switch {
	case spec.desired == nil:
	case kind == object.Service:
		resetIPFamilyPolicy(spec)
	case kind == networkPolicyKind:
		resetPolicyTypes(spec)
	case kind == podKind:
		// Admission gives "default" to a Pod that names no account.
		if text(spec.live, "serviceAccountName") != "default" || text(spec.desired, "serviceAccount") != "" {
			resetAccount(spec)
		}
	case builtInPodTemplates[kind] != nil:
		resetAccount(spec)
		resetPullPolicies(spec)
	}
}

// resetAccount clears serviceAccountName together with its deprecated alias, from which the server would refill it.
// It is needed while the alias exists: https://github.com/kubernetes/kubernetes/issues/108208
func resetAccount(pod section) {
	const name, alias = "serviceAccountName", "serviceAccount"
	if text(pod.desired, name) != "" || pod.isCeded(name) || pod.isCeded(alias) {
		return
	}
	isDropped := pod.isDropped(name) || pod.isDropped(alias) && !pod.isTheirs(name)
	wanted := text(pod.desired, alias)
	if wanted == text(pod.live, name) || !isDropped && !pod.isSent(name) && !pod.isSent(alias) {
		return
	}
	pod.desired[alias] = wanted
	if !pod.isDropped(name) {
		pod.desired[name] = wanted
	}
}

// resetPullPolicies has a defaulted imagePullPolicy follow an image that moves to or from the tag "latest".
func resetPullPolicies(pod section) {
	const policy = "imagePullPolicy"
	for _, list := range []string{"initContainers", "containers"} {
		for _, item := range items(pod.desired, list) {
			c := pod.item(list, item)
			if !c.isSent("image") || c.isSent(policy) || c.isTheirs(policy) || c.isCeded(policy) {
				continue
			}
			before := ownership.DefaultPullPolicy(text(c.live, "image"))
			after := ownership.DefaultPullPolicy(text(c.desired, "image"))
			if before != after && text(c.live, policy) == before {
				c.desired[policy] = after
			}
		}
	}
}

// resetPolicyTypes has defaulted policyTypes follow the egress rules. Otherwise a policy's first rules would not be
// enforced, and removing its last ones would forbid all egress.
func resetPolicyTypes(spec section) {
	const types, egress = "policyTypes", "egress"
	if len(items(spec.desired, types)) > 0 || spec.isCeded(types) {
		return
	}
	had, has := len(items(spec.live, egress)) > 0, len(items(spec.desired, egress)) > 0
	isRemoved := had && !has && (spec.isSent(egress) || spec.isDropped(egress))
	switch current := items(spec.live, types); {
	case has && !had && slices.Equal(current, []any{"Ingress"}):
		spec.desired[types] = []any{"Ingress", "Egress"}
	case isRemoved && !spec.isTheirs(types):
		spec.desired[types] = []any{"Ingress"}
	}
}

// resetIPFamilyPolicy names the default, since the server takes a missing policy from the old Service.
func resetIPFamilyPolicy(spec section) {
	const policy = "ipFamilyPolicy"
	namesTwoFamilies := len(items(spec.desired, "ipFamilies")) > 1 || len(items(spec.desired, "clusterIPs")) > 1
	if !spec.isDropped(policy) || namesTwoFamilies || isExternalName(spec) {
		return
	}
	wanted := corev1.IPFamilyPolicySingleStack
	if isHeadless(spec.live) && len(mapAt(spec.desired, "selector")) == 0 {
		wanted = corev1.IPFamilyPolicyRequireDualStack
	}
	if text(spec.live, policy) != string(wanted) {
		spec.desired[policy] = string(wanted)
	}
}

// dropsHeadless reports whether a Service is no longer rendered headless. The server would accept that update, and
// keep "None".
func (s *syncer) dropsHeadless(desired *unstructured.Unstructured) bool {
	const address = "clusterIP"
	spec := s.section(desired, "spec")
	return s.want.Ref.GroupKind() == object.Service && isHeadless(spec.live) && !isExternalName(spec) &&
		!spec.isCeded(address) && text(spec.desired, address) == "" && s.fields.Ours(spec.pathOf(address))
}

func isHeadless(spec map[string]any) bool { return text(spec, "clusterIP") == corev1.ClusterIPNone }

func isExternalName(spec section) bool {
	return text(spec.desired, "type") == string(corev1.ServiceTypeExternalName)
}
