package rollout

import (
	"slices"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/phaseline/phaseline/internal/engine/child"
	"github.com/phaseline/phaseline/internal/kube/object"
)

var (
	pod            = schema.GroupKind{Kind: "Pod"}
	serviceAccount = schema.GroupKind{Kind: "ServiceAccount"}

	restartingKinds = []schema.GroupKind{
		pod,
		{Group: "apps", Kind: "Deployment"},
		{Group: "apps", Kind: "StatefulSet"},
		{Group: "apps", Kind: "DaemonSet"},
	}
	// keepingKinds have a pod template, and keep their pods when it changes.
	keepingKinds = []schema.GroupKind{object.Job, {Group: "apps", Kind: "ReplicaSet"}, {Kind: "ReplicationController"}}
)

// IsRestartingKind reports whether this is one of Kubernetes' own kinds whose change can restart pods.
func IsRestartingKind(kind schema.GroupKind) bool { return slices.Contains(restartingKinds, kind) }

// RestartsPods reports whether a change of the object's pod spec replaces its pods.
func RestartsPods(obj *unstructured.Unstructured) bool {
	kind := obj.GroupVersionKind().GroupKind()
	_, hasTemplate, _ := unstructured.NestedFieldNoCopy(obj.Object, "spec", "template", "spec", "containers")
	return IsRestartingKind(kind) || hasTemplate && !slices.Contains(keepingKinds, kind)
}

// PodsDigest stands for the part of a child whose change restarts pods. For a workload that is all of its spec.
func PodsDigest(c child.Prepared, isWorkload bool) string {
	body := c.Body
	if len(c.Ceded) > 0 {
		body = body.DeepCopy()
		child.Omit(body, c.Ceded)
	}
	if isWorkload || c.Ref.GroupKind() == pod {
		return digest(body.Object["spec"])
	}
	template, _, _ := unstructured.NestedFieldNoCopy(body.Object, "spec", "template")
	return digest(template)
}

// LeavesPodsAlone reports whether no change of a child could start a pod, as it has none and gets none, or replaces
// none.
func LeavesPodsAlone(wanted, live *unstructured.Unstructured) bool {
	replicas, hasReplicas, _ := unstructured.NestedInt64(live.Object, "spec", "replicas")
	wantedReplicas, _, _ := unstructured.NestedInt64(wanted.Object, "spec", "replicas")
	strategy, _, _ := unstructured.NestedString(wanted.Object, "spec", "updateStrategy", "type")
	return hasReplicas && replicas == 0 && wantedReplicas == 0 || strategy == "OnDelete"
}

// Target stands for a list of digests.
func Target(digests []string) string { return digest(slices.Sorted(slices.Values(digests))) }

// references are the fields of a pod spec that hold the name of an object, by the field around them.
var references = map[[2]string]schema.GroupKind{
	{"configMap", "name"}: object.ConfigMap, {"configMapRef", "name"}: object.ConfigMap,
	{"configMapKeyRef", "name"}: object.ConfigMap,

	{"secret", "name"}: object.Secret, {"secret", "secretName"}: object.Secret, {"secretRef", "name"}: object.Secret,
	{"secretKeyRef", "name"}: object.Secret, {"imagePullSecrets", "name"}: object.Secret,
	{"nodePublishSecretRef", "name"}: object.Secret,

	{"spec", "serviceAccountName"}: serviceAccount, {"spec", "serviceAccount"}: serviceAccount,
}

// Uses returns the ConfigMaps, Secrets and ServiceAccounts that the pods of an object need. The fields of a workload
// are unknown, so any text in its spec counts as the name of a ConfigMap and of a Secret.
func Uses(obj *unstructured.Unstructured, isWorkload bool) sets.Set[object.ID] {
	used, namespace := sets.New[object.ID](), obj.GetNamespace()
	use := func(kind schema.GroupKind, name string) {
		used.Insert(object.ID{Kind: kind.Kind, Namespace: namespace, Name: name})
	}
	eachText(obj.Object["spec"], [2]string{"", "spec"}, func(fields [2]string, text string) {
		if kind, isReference := references[fields]; isReference {
			use(kind, text)
		} else if isWorkload {
			use(object.ConfigMap, text)
			use(object.Secret, text)
		}
	})
	return used
}

// eachText calls visit for the strings in a JSON value, with the last two fields on the way to each.
func eachText(value any, fields [2]string, visit func(fields [2]string, text string)) {
	switch value := value.(type) {
	case string:
		visit(fields, value)
	case []any:
		for _, item := range value {
			eachText(item, fields, visit)
		}
	case map[string]any:
		for name, field := range value {
			eachText(field, [2]string{fields[1], name}, visit)
		}
	}
}
