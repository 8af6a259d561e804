package release

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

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
			r.warn("%s: %s is ignored, since it comes from a value", res.id, key)
		}
	}
	return nil
}
