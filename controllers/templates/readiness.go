package templates

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"

	templatingv1 "github.com/phaseline/phaseline/apis/templating/v1"
	"github.com/phaseline/phaseline/internal/catalog"
	"github.com/phaseline/phaseline/internal/language/functions"
	"github.com/phaseline/phaseline/internal/object"
	"github.com/phaseline/phaseline/internal/outcome"
	"github.com/phaseline/phaseline/internal/readiness"
)

// builtInRules has nil where the engine's usual rule is right. Any other built-in kind is ready once it exists.
var builtInRules = map[schema.GroupKind]readiness.Rule{
	object.Namespace: nil, object.CRD: nil, object.Job: nil, {Kind: "Service"}: nil,
	{Kind: "Pod"}: readiness.Typed(podReady),
	{Group: appsv1.GroupName, Kind: "Deployment"}: readiness.Typed(func(d *appsv1.Deployment) error {
		return replicasReady(d, d.Status.ObservedGeneration, d.Status.ReadyReplicas, ptr.Deref(d.Spec.Replicas, 1))
	}),
	{Group: appsv1.GroupName, Kind: "StatefulSet"}: readiness.Typed(func(s *appsv1.StatefulSet) error {
		return replicasReady(s, s.Status.ObservedGeneration, s.Status.ReadyReplicas, ptr.Deref(s.Spec.Replicas, 1))
	}),
	{Group: appsv1.GroupName, Kind: "DaemonSet"}: readiness.Typed(func(d *appsv1.DaemonSet) error {
		return replicasReady(d, d.Status.ObservedGeneration, d.Status.NumberReady, d.Status.DesiredNumberScheduled)
	}),
}

// customRules go by the kind's name alone.
var customRules = map[string]readiness.Rule{
	"Canary":               readiness.Exists,
	"PerconaServerMongoDB": statusIs("state", "ready"),
	"ConstraintTemplate":   statusIs("created", "true"),
}

type runner struct{ kind, name string }

// runners are the workloads that stand for a database, whose own status says too little.
var runners = map[string][]runner{
	"postgresql":    {{"StatefulSet", "%s"}},
	"PostgresqlDB":  {{"StatefulSet", "postgres-%s"}},
	"RedisFailover": {{"StatefulSet", "rfr-%s"}, {"Deployment", "rfs-%s"}},
	"Elasticsearch": {{"StatefulSet", "%s-es-default"}},
	"Kibana":        {{"Deployment", "%s-kb"}},
}

func readinessOf(ctx context.Context, reader client.Reader, gk schema.GroupKind, kind catalog.Kind) readiness.Rule {
	if rule, listed := builtInRules[gk]; listed {
		return rule
	}
	_, hasStatus := kind.Schema.Field("status")
	switch {
	case !kind.Custom:
		return readiness.Exists
	case customRules[gk.Kind] != nil:
		return customRules[gk.Kind]
	case runners[gk.Kind] != nil:
		return func(obj *unstructured.Unstructured) error { return runnersReady(ctx, reader, obj) }
	case strings.HasSuffix(gk.Group, "kpack.io") && (gk.Kind == "Builder" || gk.Kind == "Image"):
		return imageBuilt
	case gk == templatingv1.GroupVersion.WithKind("REST").GroupKind():
		return called
	case !hasStatus:
		return readiness.Exists
	}
	declared := kind.StatusSubresource || kind.Schema != nil && kind.Schema.Properties["status"] != nil
	return func(obj *unstructured.Unstructured) error {
		if !declared && obj.Object["status"] == nil {
			return nil
		}
		return conditionsGood(obj)
	}
}

func replicasReady(obj client.Object, observed int64, ready, desired int32) error {
	switch {
	case observed < obj.GetGeneration():
		return readiness.Progressing("its generation has not been observed")
	case ready < desired:
		return readiness.Progressing("%d of %d replicas are ready", ready, desired)
	}
	return nil
}

func podReady(pod *corev1.Pod) error {
	isReady := func(c corev1.PodCondition) bool { return c.Type == corev1.PodReady && c.Status == corev1.ConditionTrue }
	switch {
	case pod.Status.Phase == corev1.PodSucceeded || slices.ContainsFunc(pod.Status.Conditions, isReady):
		return nil
	case pod.Status.Phase == corev1.PodFailed:
		return readiness.Failed("it has failed")
	}
	return readiness.Progressing("it is neither ready nor has it succeeded")
}

func statusIs(field, want string) readiness.Rule {
	return func(obj *unstructured.Unstructured) error {
		if textAt(obj, "status", field) != want {
			return readiness.Progressing("status.%s is not %s", field, want)
		}
		return nil
	}
}

func imageBuilt(obj *unstructured.Unstructured) error {
	if textAt(obj, "status", "latestImage") == "" {
		return readiness.Progressing("status.latestImage is not set")
	}
	return nil
}

func called(obj *unstructured.Unstructured) error {
	return statusIs(templatingv1.StatusObservedGeneration, fmt.Sprint(obj.GetGeneration()))(obj)
}

func runnersReady(ctx context.Context, reader client.Reader, database *unstructured.Unstructured) error {
	for _, r := range runners[database.GetKind()] {
		ref := object.NewRef(appsv1.SchemeGroupVersion.WithKind(r.kind), client.ObjectKey{Namespace: database.GetNamespace(), Name: fmt.Sprintf(r.name, database.GetName())})
		obj := &unstructured.Unstructured{}
		obj.SetGroupVersionKind(ref.GVK())
		if err := reader.Get(ctx, ref.Key(), obj); apierrors.IsNotFound(err) {
			return readiness.Progressing("%s does not exist", ref)
		} else if err != nil {
			return outcome.Of(err)
		}
		if err := readiness.Check(obj, builtInRules[ref.GroupKind()]); err != nil {
			return err
		}
	}
	return nil
}

func conditionsGood(obj *unstructured.Unstructured) error {
	states := map[string]string{}
	for _, entry := range conditionsOf(obj) {
		condition, _ := entry.(map[string]any)
		states[functions.Text(condition["type"])] = functions.Text(condition["status"])
	}
	isGood := func(state string) bool { return state == "True" || state == "Ready" }
	if state, present := states["Ready"]; present {
		if !isGood(state) {
			return readiness.Progressing("its condition Ready is %s", state)
		}
		return nil
	}

	for _, name := range slices.Sorted(maps.Keys(states)) {
		isAlarm := slices.ContainsFunc([]string{"Failed", "NotReady", "Pressure"}, func(suffix string) bool { return strings.HasSuffix(name, suffix) })
		if states[name] == "NotReady" || isAlarm && states[name] != "False" {
			return readiness.Progressing("its condition %s is %s", name, states[name])
		}
	}
	if !slices.ContainsFunc(slices.Collect(maps.Values(states)), isGood) {
		return readiness.Progressing("none of its conditions is True or Ready")
	}
	return nil
}
