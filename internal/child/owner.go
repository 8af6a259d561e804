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

	// whole and standIn are set for a part: see part.go.
	whole   object.ID
	standIn string
	// member is set in a shard.
	member *membership
}

// NewOwner describes a workload, which has to carry its apiVersion and kind.
func NewOwner(controller string, workload client.Object) Owner {
	ref := object.RefTo(workload)
	return Owner{
		Ref:          ref,
		UID:          workload.GetUID(),
		Created:      workload.GetCreationTimestamp().Time,
		Label:        ownerLabelPrefix + shortHash(controller+"/"+ref.Namespace+"/"+ref.Name),
		FieldManager: FieldManager(controller),
	}
}

func shortHash(text string) string {
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:10])
}

// FieldManager returns the name that a controller writes under.
func FieldManager(controller string) string { return "phaseline/" + controller }

// CanReference reports whether the garbage collector would honour an owner reference on an object in
// that namespace. The API server accepts one that crosses scope, and the child is then lost or leaked.
func (o Owner) CanReference(namespace string) bool {
	if o.IsPart() {
		return o.Namespace == namespace && o.GroupKind() != object.File
	}
	return o.Namespace == "" || o.Namespace == namespace
}

// Owns reports whether the policy ties a child's life to the workload's.
func (o Owner) Owns(policy Policy) bool {
	return policy == Managed || policy == PruneWhenReady || o.IsPart() && (policy == Shared || policy == Adopted)
}

// MayDelete reports whether the policy lets the workload delete a child.
func (o Owner) MayDelete(policy Policy) bool { return o.Owns(policy) || policy == Detached }

// IsReferencedBy reports whether obj has an owner reference to the workload.
func (o Owner) IsReferencedBy(obj metav1.Object) bool {
	return slices.ContainsFunc(obj.GetOwnerReferences(), o.isTarget)
}

// isTarget goes by name where there is no UID, as for the subject of a part that has been deleted.
func (o Owner) isTarget(r metav1.OwnerReference) bool {
	return r.UID == o.UID || o.UID == "" && r.Kind == o.Kind && r.Name == o.Name
}

// Rival returns the controller of obj, if it has one other than the workload.
func (o Owner) Rival(obj metav1.Object) *metav1.OwnerReference {
	if controller := metav1.GetControllerOf(obj); controller != nil && !o.isTarget(*controller) {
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
	return o.Owns(o.PolicyOf(obj)) && o.CanReference(obj.GetNamespace()) && !o.IsReferencedBy(obj)
}

func (o Owner) reference() metav1.OwnerReference {
	reference := *metav1.NewControllerRef(&metav1.ObjectMeta{Name: o.Name, UID: o.UID}, o.GVK())
	if o.IsPart() {
		reference.Controller, reference.BlockOwnerDeletion = nil, nil
	}
	return reference
}

// signature is the value of the owner annotation: Kind.group/namespace/name, or Kind.group/name.
// That of a part is its whole's, then " for " and its subject.
func (o Owner) signature() string {
	if o.IsPart() {
		return Owner{Ref: object.Ref{ID: o.whole}}.signature() + forSubject + SubjectName(o.ID)
	}
	return o.GroupKind().String() + "/" + strings.TrimPrefix(o.Key().String(), "/")
}

// HasSigned reports whether the workload decides the content of obj.
func (o Owner) HasSigned(obj metav1.Object) bool {
	return obj.GetAnnotations()[OwnerAnnotation] == o.signature()
}

// Writer is the workload that decides a child's content.
type Writer struct {
	object.ID
	subject string
}

// Subject returns the subject, if the writer is a part.
func (w Writer) Subject() object.ID { return ParseSubject(w.subject) }

func (w Writer) String() string {
	if w.subject == "" {
		return w.ID.String()
	}
	return w.ID.String() + forSubject + w.Subject().String()
}

// WriterOf returns the Writer of obj, if there is one.
func WriterOf(obj metav1.Object) (Writer, bool) {
	workload, subject, _ := strings.Cut(obj.GetAnnotations()[OwnerAnnotation], forSubject)
	kind, name, ok := strings.Cut(workload, "/")
	gk := schema.ParseGroupKind(kind)
	id := object.ID{Group: gk.Group, Kind: gk.Kind, Name: name}
	if namespace, rest, namespaced := strings.Cut(name, "/"); namespaced {
		id.Namespace, id.Name = namespace, rest
	}
	return Writer{id, subject}, ok
}
