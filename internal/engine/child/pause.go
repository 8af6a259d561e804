package child

import (
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/phaseline/phaseline/internal/kube/object"
)

// PausedByAnnotation is on a child that is a workload itself, and names the paused workload that it belongs to.
// It is not the annotation that people set, so that resuming the parent leaves a pause of the child's own in place.
const PausedByAnnotation = "phaseline.io/paused-by"

// IsWorkload reports whether a program that is built on the engine writes the status of obj. That may be another
// process or another operator, so it shows only in the field manager, which is OPERATOR/CONTROLLER.
func IsWorkload(obj metav1.Object) bool {
	return slices.ContainsFunc(object.Managers(obj), func(entry metav1.ManagedFieldsEntry) bool {
		operator, _, hasController := strings.Cut(entry.Manager, "/")
		return entry.Subresource == "status" && hasController && Operator(operator).Check() == nil
	})
}

// PausedBy names the workload that has passed its pause on to obj, or is empty. On a copy, and on an object that is no
// longer that workload's child, the annotation counts for nothing: nobody would remove it there.
func PausedBy(obj metav1.Object) string {
	name := object.Annotations.Get(obj, PausedByAnnotation)
	if name == "" {
		return ""
	}
	writer, isSigned := WriterOf(obj)
	if isSigned && (name == writer.String() || name == writer.ID.String()) {
		return name
	}
	return ""
}

// MayPause reports whether obj is the child of nobody but the workload and its sources. A pause must not stop what
// somebody else relies on.
func (o Owner) MayPause(obj *unstructured.Unstructured) bool {
	isOthers := func(key string) bool { return key != o.Label && parentLabel(key) != o.Label }
	writer, isSigned := WriterOf(obj)
	return isSigned && writer.ID == o.writer.ID && o.Wrote(obj) &&
		!slices.ContainsFunc(OwnerLabels(obj), isOthers) && !slices.ContainsFunc(PoliciesOn(obj), Policy.IsForeign)
}

// HasPaused reports whether Pause was called on obj.
func (o Owner) HasPaused(obj metav1.Object) bool {
	return object.Annotations.Get(obj, PausedByAnnotation) == o.writer.String()
}

// Pause passes the workload's pause on to obj.
func (o Owner) Pause(obj metav1.Object) {
	addAnnotations(obj, labels.Set{PausedByAnnotation: o.writer.String()})
}

// Resume reverses Pause.
func Resume(obj metav1.Object) { object.Annotations.Delete(obj, PausedByAnnotation) }
