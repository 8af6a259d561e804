package release

import (
	"slices"
	"strconv"
	"strings"

	batchv1 "k8s.io/api/batch/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/phaseline/phaseline/internal/chart"
	"github.com/phaseline/phaseline/internal/kube/object"
	"github.com/phaseline/phaseline/pkg/phaseline"
)

// stage is a time at which hooks run. The ordinary objects come between the first two.
type stage string

const (
	pre        stage = "pre"
	post       stage = "post"
	preDelete  stage = "pre-delete"
	postDelete stage = "post-delete"
)

var stages = []stage{pre, post, preDelete, postDelete}

func (s stage) isOnDelete() bool { return s == preDelete || s == postDelete }

// hook is what Helm's annotations say of an object. It has no events for an ordinary one.
type hook struct {
	events sets.Set[string]
	weight int
	// isLeftOut is set for a hook that is only for tests or rollbacks.
	isLeftOut                        bool
	deleteOnSuccess, deleteOnFailure bool
}

func hookOf(obj *unstructured.Unstructured) (h hook) {
	// GetAnnotations would give none if one were no string.
	annotations := object.Field[map[string]any](obj.Object, "metadata", "annotations")
	words := func(key string) sets.Set[string] {
		text, _ := annotations[key].(string)
		return sets.New(strings.Fields(strings.ToLower(strings.ReplaceAll(text, ",", " ")))...)
	}
	if _, isHook := annotations[chart.HookAnnotation]; !isHook {
		return h
	}
	h.events = words(chart.HookAnnotation)
	h.isLeftOut = !slices.ContainsFunc(stages, h.isIn)
	weight, _ := annotations[chart.HookWeightAnnotation].(string)
	h.weight, _ = strconv.Atoi(weight) // For Helm too, anything else is 0.
	h.deleteOnSuccess = words(chart.HookDeleteAnnotation).Has("hook-succeeded")
	h.deleteOnFailure = words(chart.HookDeleteAnnotation).Has("hook-failed")
	return h
}

func (h hook) isHook() bool { return len(h.events) > 0 }

func (h hook) onInstall(s stage) bool { return h.events.Has(string(s) + "-install") }
func (h hook) onUpgrade(s stage) bool { return h.events.Has(string(s) + "-upgrade") }

func (h hook) isIn(s stage) bool {
	return h.onInstall(s) || h.onUpgrade(s) || s.isOnDelete() && h.events.Has(string(s))
}

func (h hook) runIn(s stage) phaseline.Run {
	switch {
	case s.isOnDelete():
		return phaseline.OnDelete
	case h.onUpgrade(s):
		return phaseline.OnChange
	}
	return phaseline.OnCreate
}

// outlasts reports whether an object with this hook is there whenever one with the other is.
func (h hook) outlasts(other hook) bool {
	isPermanent := !h.isHook() || !h.deleteOnSuccess && (h.isIn(pre) || h.isIn(post))
	goesSooner := h.deleteOnSuccess && !other.deleteOnSuccess
	return isPermanent || other.isHook() && h.events.IsSuperset(other.events) && !goesSooner
}

// runs reports whether a resource is a hook that Helm would wait for.
func (res *resource) runs() bool {
	return res.hook.isHook() && (res.id.GroupKind() == object.Job || res.id.Group == "" && res.id.Kind == "Pod")
}

// asJob returns a copy of a hook that runs. A Pod gets a Job around it, which is what the engine can run once.
func asJob(hook *unstructured.Unstructured) *unstructured.Unstructured {
	job := hook.DeepCopy()
	if job.GetKind() == object.Job.Kind {
		return job
	}
	spec := object.Field[map[string]any](job.Object, "spec")
	if spec != nil && spec["restartPolicy"] != "OnFailure" {
		spec["restartPolicy"] = "Never"
	}
	pod := &unstructured.Unstructured{Object: map[string]any{"spec": spec}}
	pod.SetLabels(job.GetLabels())
	pod.SetAnnotations(job.GetAnnotations())
	job.SetGroupVersionKind(batchv1.SchemeGroupVersion.WithKind(object.Job.Kind))
	job.Object["spec"] = map[string]any{"template": pod.Object}
	if spec["restartPolicy"] == "Never" {
		_ = unstructured.SetNestedField(job.Object, int64(0), "spec", "backoffLimit") // spec is a map.
	}
	return job
}
