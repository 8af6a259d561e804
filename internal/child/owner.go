package child

import (
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"strings"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/phaseline/phaseline/internal/object"
)

// Owner is a workload as one controller sees it. Two controllers that work from the same object are
// two owners, so neither prunes the other's children.
type Owner struct {
	object.Ref
	UID     types.UID
	Created time.Time

	// Label is the key that finds the owner's children. It leaves the UID out, so that a workload
	// restored from a backup finds them again.
	Label string
	// FieldManager is the name that the owner writes under.
	FieldManager string
}

// NewOwner describes a workload, which has to carry its apiVersion and kind.
func NewOwner(controller string, workload client.Object) Owner {
	ref := object.RefTo(workload)
	sum := sha256.Sum256([]byte(controller + "/" + ref.Namespace + "/" + ref.Name))
	return Owner{
		Ref:          ref,
		UID:          workload.GetUID(),
		Created:      workload.GetCreationTimestamp().Time,
		Label:        ownerLabelPrefix + hex.EncodeToString(sum[:10]),
		FieldManager: FieldManager(controller),
	}
}

// FieldManager returns the name that a controller writes under.
func FieldManager(controller string) string { return "phaseline/" + controller }

// CanReference reports whether the garbage collector would honour an owner reference on an object in
// that namespace. The API server accepts one that crosses scope, and the child is then lost or leaked.
func (o Owner) CanReference(namespace string) bool {
	return o.Namespace == "" || o.Namespace == namespace
}

// IsReferencedBy reports whether obj has an owner reference to the workload.
func (o Owner) IsReferencedBy(obj metav1.Object) bool {
	return slices.ContainsFunc(obj.GetOwnerReferences(), func(r metav1.OwnerReference) bool { return r.UID == o.UID })
}

// Rival returns the controller of obj, if it has one other than the workload.
func (o Owner) Rival(obj metav1.Object) *metav1.OwnerReference {
	if controller := metav1.GetControllerOf(obj); controller != nil && controller.UID != o.UID {
		return controller
	}
	return nil
}

// PolicyOf returns the policy under which the workload tracks obj, or "" if it does not.
func (o Owner) PolicyOf(obj metav1.Object) Policy { return Policy(obj.GetLabels()[o.Label]) }

// Wrote reports whether the workload's controller has written obj. Labels prove nothing, since other
// controllers copy them.
func (o Owner) Wrote(obj metav1.Object) bool {
	return slices.ContainsFunc(obj.GetManagedFields(), func(e metav1.ManagedFieldsEntry) bool { return e.Manager == o.FieldManager })
}

// IsYoungerThan reports whether obj existed before the workload, which therefore did not make it.
func (o Owner) IsYoungerThan(obj metav1.Object) bool {
	return obj.GetCreationTimestamp().Time.Before(o.Created)
}

// HasOrphaned reports whether obj lacks the owner reference that the workload gave it.
func (o Owner) HasOrphaned(obj metav1.Object) bool {
	return o.PolicyOf(obj).Owns() && o.CanReference(obj.GetNamespace()) && !o.IsReferencedBy(obj)
}

func (o Owner) reference() metav1.OwnerReference {
	return *metav1.NewControllerRef(&metav1.ObjectMeta{Name: o.Name, UID: o.UID}, o.GVK())
}

// signature is the value of the owner annotation: Kind.group/namespace/name, or Kind.group/name.
func (o Owner) signature() string {
	return o.GroupKind().String() + "/" + strings.TrimPrefix(o.Key().String(), "/")
}

// WriterOf returns the workload that decides the content of obj, if there is one.
func WriterOf(obj metav1.Object) (object.ID, bool) {
	kind, name, ok := strings.Cut(obj.GetAnnotations()[OwnerAnnotation], "/")
	gk := schema.ParseGroupKind(kind)
	id := object.ID{Group: gk.Group, Kind: gk.Kind, Name: name}
	if namespace, rest, namespaced := strings.Cut(name, "/"); namespaced {
		id.Namespace, id.Name = namespace, rest
	}
	return id, ok
}
