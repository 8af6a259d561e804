package child

import (
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/phaseline/phaseline/internal/kube/object"
)

// CanReference reports whether an object in that namespace can have an owner reference. The API server accepts one
// that crosses namespaces, and the garbage collector then deletes or leaks the child.
func (o Owner) CanReference(namespace string) bool {
	return o.Controls && o.Namespace == "" || o.Namespace == namespace && o.GroupKind() != object.File
}

// References reports whether a child with that policy, in that namespace, gets an owner reference.
// An object has one controller, so a shared child gets no controller reference.
func (o Owner) References(policy Policy, namespace string) bool {
	return policy.Deletes() && !policy.Detached && (!policy.Shared || !o.Controls) && o.CanReference(namespace)
}

// IsReferencedBy reports whether obj has an owner reference to the workload.
func (o Owner) IsReferencedBy(obj metav1.Object) bool {
	_, found := o.referenceOn(obj)
	return found
}

func (o Owner) referenceOn(obj metav1.Object) (_ metav1.OwnerReference, found bool) {
	reference, found := object.FindReference(obj, o.target())
	return reference, found && !IsCopy(obj)
}

// target goes by name where there is no UID, as for a deleted source.
func (o Owner) target() object.Target { return object.Target{UID: o.UID, Kind: o.Kind, Name: o.Name} }

// OtherController returns the controller of obj, if it has one other than the workload.
func (o Owner) OtherController(obj metav1.Object) *metav1.OwnerReference {
	if controller := object.ControllerOf(obj); controller != nil && !o.target().Is(*controller) {
		return controller
	}
	return nil
}

// HasOrphaned reports whether obj lacks the owner reference that the workload gave it, as after an orphaning delete.
func (o Owner) HasOrphaned(obj *unstructured.Unstructured) bool {
	return o.lacksReference(obj) && !o.IsRestored(obj)
}

func (o Owner) lacksReference(obj *unstructured.Unstructured) bool {
	return o.Tracks(obj) && o.References(o.PolicyOf(obj), obj.GetNamespace()) && !o.IsReferencedBy(obj)
}

// HasOldReference reports whether the owner reference names another version of the workload than that of today.
// The garbage collector never deletes a child whose owner is of a version that is no longer served.
func (o Owner) HasOldReference(obj metav1.Object) bool {
	if !o.Controls {
		return false
	}
	reference, found := o.referenceOn(obj)
	return found && reference.APIVersion != o.GVK().GroupVersion().String()
}

// RenewReference mends that.
func (o Owner) RenewReference(obj metav1.Object) {
	references := obj.GetOwnerReferences()
	references[slices.IndexFunc(references, o.target().Is)].APIVersion = o.GVK().GroupVersion().String()
	obj.SetOwnerReferences(references)
}

// DropReference removes the owner reference to the workload from obj.
func (o Owner) DropReference(obj metav1.Object) { object.DropReferences(obj, o.target()) }

func (o Owner) reference() metav1.OwnerReference {
	reference := *metav1.NewControllerRef(&metav1.ObjectMeta{Name: o.Name, UID: o.UID}, o.GVK())
	if !o.Controls {
		reference.Controller, reference.BlockOwnerDeletion = nil, nil
	}
	return reference
}
