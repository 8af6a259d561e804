package plan

import (
	"cmp"
	"maps"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/phaseline/phaseline/internal/cli/sandbox"
	"github.com/phaseline/phaseline/internal/engine/child"
	"github.com/phaseline/phaseline/internal/kube/object"
	"github.com/phaseline/phaseline/internal/workload"
)

// effect is what one simulation has done to one object.
type effect struct {
	id, author object.ID
	// before and after are as people should see them, or nil.
	before, after       *unstructured.Unstructured
	isReplaced, isTaken bool
}

func newEffect(write sandbox.Write) effect {
	before, after := write.Before, write.After
	wasTerminating := before != nil && before.GetDeletionTimestamp() != nil
	if after != nil && after.GetDeletionTimestamp() != nil && !wasTerminating {
		after = nil
	}
	e := effect{author: write.Authors[0], before: visible(before), after: visible(after)}
	if obj := cmp.Or(after, before); obj != nil {
		e.id = object.RefTo(obj).ID
	}
	if before != nil && after != nil {
		e.isReplaced = before.GetUID() != after.GetUID()
		e.isTaken = !child.IsLabelled(before) && child.IsLabelled(after)
	}
	return e
}

// action is empty if nothing shows.
func (e effect) action() Action {
	switch {
	case e.before == nil && e.after == nil:
		return ""
	case e.before == nil:
		return Create
	case e.after == nil:
		return Prune
	case e.isReplaced:
		return Replace
	case !equality.Semantic.DeepEqual(e.before, e.after):
		return Update
	case e.isTaken:
		return Adopt
	}
	return ""
}

// asWritten returns a copy without what the API server, controllers and kubectl keep in an object.
func asWritten(obj *unstructured.Unstructured) *unstructured.Unstructured {
	obj = object.WithoutServerState(obj)
	obj.SetAnnotations(without(obj.GetAnnotations(), isLastApplied))
	return obj
}

// visible also leaves out the engine's bookkeeping.
func visible(obj *unstructured.Unstructured) *unstructured.Unstructured {
	if obj == nil {
		return nil
	}
	obj = asWritten(obj)
	obj.SetLabels(without(obj.GetLabels(), isBookkeeping))
	obj.SetAnnotations(without(obj.GetAnnotations(), isBookkeeping))
	obj.SetFinalizers(nil)
	return obj
}

func isLastApplied(key, _ string) bool { return key == corev1.LastAppliedConfigAnnotation }

func isBookkeeping(key, _ string) bool {
	return strings.HasPrefix(key, "phaseline.io/") &&
		key != workload.PausedAnnotation && key != child.PausedByAnnotation && key != workload.DriftAnnotation
}

func without(pairs map[string]string, unwanted func(key, value string) bool) map[string]string {
	maps.DeleteFunc(pairs, unwanted)
	if len(pairs) == 0 {
		return nil
	}
	return pairs
}
