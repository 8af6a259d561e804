package release

import (
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/phaseline/phaseline/internal/engine/child"
	"github.com/phaseline/phaseline/internal/kube/object"
)

// commonKinds are those that Kubernetes' own role edit lets a tenant make. Values may add them to any chart.
var commonKinds = map[string][]string{
	"":                  {"ConfigMap", "PersistentVolumeClaim", "Pod", "Secret", "Service", "ServiceAccount"},
	"apps":              {"DaemonSet", "Deployment", "ReplicaSet", "StatefulSet"},
	"autoscaling":       {"HorizontalPodAutoscaler"},
	"batch":             {"CronJob", "Job"},
	"networking.k8s.io": {"Ingress", "NetworkPolicy"},
	"policy":            {"PodDisruptionBudget"},
}

func isCommon(kind schema.GroupKind) bool { return slices.Contains(commonKinds[kind.Group], kind.Kind) }

// needsTwin reports whether a resource could give a tenant more than they have, and so has to be the chart's own.
func (r *rendering) needsTwin(res *resource) bool {
	kind := res.id.GroupKind()
	isAllowedKind := isCommon(kind) || slices.Contains(r.Kinds, metav1.GroupKind(kind))
	isToken := kind == object.Secret && res.Object["type"] == string(corev1.SecretTypeServiceAccountToken)
	isHarmless := isAllowedKind && res.id.Namespace == r.key.Namespace && kind.Group != rbacv1.GroupName && !isToken
	return r.isTenant() && !isHarmless && !res.isFromCRDs && !res.hook.isLeftOut
}

// guard refuses all resources if one goes beyond the chart's own, and settles whose choices count.
func (r *rendering) guard(resources []*resource) error {
	_, kept := r.neutralize()
	for _, res := range resources {
		if err := r.findChoices(res); err != nil {
			return err
		}
		if !r.needsTwin(res) {
			continue
		}
		twin, err := res.twin()
		if err != nil && !errors.Is(err, errGarbled) {
			return twinError(res, err)
		}
		if err := (comparison{r, res, resources, kept}).check(twin); err != nil {
			return refusal("%s, of %s: %v; only the kind's own chart.values can ask for that", res.id, res.File, err)
		}
	}
	return nil
}

func twinError(res *resource, cause error) error {
	return fmt.Errorf("%s cannot be told from what the values add, since the chart fails without their text: %w",
		res.id, cause)
}

// findChoices takes the annotations under child.phaseline.io from the twin, so that no value can set or change one.
func (r *rendering) findChoices(res *resource) error {
	written := child.ChoicesIn(res.Object)
	if len(written) == 0 {
		return nil
	}
	own := child.Choices{}
	if res.isFromCRDs {
		own = written
	} else if r.hasChoices {
		twin, err := res.twin()
		if err != nil {
			return twinError(res, err)
		}
		if twin != nil {
			own = child.ChoicesIn(twin.Object)
		}
	}
	annotations := map[string]any{}
	for key, value := range own {
		if !hasAnyToken(key + value) {
			annotations[key] = value
		}
	}
	res.chosen = map[string]any{"metadata": map[string]any{"annotations": annotations}}
	for _, key := range slices.Sorted(maps.Keys(written)) {
		if annotations[key] != written[key] {
			r.warnings = append(r.warnings, fmt.Sprintf("%s: %s is ignored, since it comes from a value", res.id, key))
		}
	}
	return nil
}

// comparison is that of one resource with its twin.
type comparison struct {
	*rendering
	res *resource
	all []*resource
	// kept has the user's words that the twin was rendered with. They prove nothing by standing in it.
	kept sets.Set[string]
}

func (c comparison) check(twin *unstructured.Unstructured) error {
	if twin == nil {
		return errors.New("it comes from a value, and is no ordinary object of the workload's namespace")
	}
	if namespace := c.res.id.Namespace; namespace != "" && !c.isOwnNamespace(namespace, twin.GetNamespace()) {
		return errors.New("a value puts it into another namespace")
	}
	if err := c.checkMetadata(twin); err != nil {
		return err
	}
	if c.res.id.Group == rbacv1.GroupName {
		return c.checkRights(twin)
	}
	for _, field := range slices.Sorted(maps.Keys(c.res.Object)) {
		if field != "metadata" {
			if path := c.difference(c.res.Object[field], twin.Object[field], field); path != "" {
				return fmt.Errorf("a value sets its field %s", path)
			}
		}
	}
	return nil
}

// checkMetadata lets values label and annotate, except where that has an effect of its own. A role's label may give its
// rules to everybody, a class's annotation makes it the cluster's default, and a Namespace's say what pods may do.
func (c comparison) checkMetadata(twin *unstructured.Unstructured) error {
	isNamespace := c.res.id.GroupKind() == object.Namespace
	if isNamespace && !c.isOwnNamespace(c.res.id.Name, twin.GetName()) {
		return errors.New("a value makes it another namespace")
	}
	own := labels.Merge(twin.GetLabels(), twin.GetAnnotations())
	all := labels.Merge(c.res.GetLabels(), c.res.GetAnnotations())
	for _, key := range slices.Sorted(maps.Keys(all)) {
		isName := strings.HasPrefix(key, "app.kubernetes.io/")
		hasEffect := isNamespace && !isName || strings.Contains(key, "aggregate") || strings.Contains(key, "is-default")
		if value, isOwn := own[key]; c.res.id.Namespace == "" && hasEffect && (!isOwn || value != all[key]) {
			return fmt.Errorf("a value sets its %s", key)
		}
	}
	return nil
}

func (c comparison) isOwnNamespace(namespace, twins string) bool {
	return namespace == c.key.Namespace || c.isCharts(namespace, twins)
}

// isCharts reports whether a word that decides about rights is the chart's own.
func (c comparison) isCharts(word, twins string) bool { return word == twins && !c.kept.Has(word) }

// difference returns the first place at which a value does more than fill in a name that the chart has put there.
func (c comparison) difference(value, twin any, path string) string {
	switch value := value.(type) {
	case map[string]any:
		twins, _ := twin.(map[string]any)
		for _, key := range slices.Sorted(maps.Keys(value)) {
			if found := c.difference(value[key], twins[key], path+"."+key); found != "" {
				return found
			}
		}
		for key, field := range twins {
			// To leave out a selector would widen it.
			if value[key] == nil && field != nil && key != "caBundle" {
				return path
			}
		}
		return ""
	case []any:
		twins, _ := twin.([]any)
		if len(twins) != len(value) {
			return path
		}
		for i, item := range value {
			if found := c.difference(item, twins[i], fmt.Sprintf("%s[%d]", path, i)); found != "" {
				return found
			}
		}
		return ""
	}
	if c.isSameScalar(value, twin, path[strings.LastIndex(path, ".")+1:]) {
		return ""
	}
	return path
}

func (c comparison) isSameScalar(value, twin any, field string) bool {
	text, _ := value.(string)
	twinText, _ := twin.(string)
	switch {
	case field == "caBundle":
		return true
	case field == "namespace" && text != "":
		return c.isOwnNamespace(text, twinText)
	case hasToken(twinText, freeToken):
		return false
	}
	return reflect.DeepEqual(value, twin) || hasToken(twinText, nameToken) && !decidesReach(field)
}

// decidesReach reports whether a field of a webhook or a policy says what it can get at.
func decidesReach(field string) bool {
	name, _, _ := strings.Cut(field, "[")
	return slices.Contains([]string{"apiGroups", "resources", "operations", "scope"}, name)
}
