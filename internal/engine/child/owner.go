package child

import (
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/phaseline/phaseline/internal/kube/object"
)

// Owner is a workload as one controller sees it. Two controllers that work from the same object are
// two owners, so neither prunes the other's children.
type Owner struct {
	object.Ref
	UID     types.UID
	Created time.Time
	// Operator and Controller say who works on the workload.
	Operator   Operator
	Controller string

	// Label is the key that finds the owner's children. It leaves the UID out, so that a workload
	// restored from a backup finds them again.
	Label string
	// FieldManager is the name that the owner writes under.
	FieldManager string

	// Controls is set if its owner references claim control, as a source's do not. Only those prove who made a child.
	Controls bool
	// StandInKey, if set, is the annotation that replaces an owner reference which would cross namespaces.
	StandInKey   string
	standInValue string

	// writer is what it signs its children with, and annotations are its further marks.
	writer      Writer
	annotations labels.Set
	parentUID   types.UID

	shard       *Shard
	shardLabels labels.Set
}

// NewOwner describes a workload, which has to carry its apiVersion and kind.
func NewOwner(operator Operator, controller string, workload client.Object) Owner {
	ref := object.RefTo(workload)
	return Owner{
		Ref:          ref,
		UID:          workload.GetUID(),
		Created:      workload.GetCreationTimestamp().Time,
		Operator:     operator,
		Controller:   controller,
		Label:        ownerLabelPrefix + shortHash(operator.qualifier()+controller+"/"+ref.Namespace+"/"+ref.Name),
		FieldManager: operator.FieldManager(controller),
		Controls:     true,
		writer:       Writer{ID: ref.ID, operator: operator},
	}
}

func shortHash(text string) string {
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:10])
}

// Tracks reports whether obj carries the workload's owner label, and is no copy of a child that does.
func (o Owner) Tracks(obj metav1.Object) bool {
	return object.Labels.Get(obj, o.Label) != "" && !IsCopy(obj)
}

// PolicyOf returns the policy under which the workload tracks obj, or the default if it does not.
func (o Owner) PolicyOf(obj *unstructured.Unstructured) Policy {
	return o.storedPolicy(obj).forKind(obj.GroupVersionKind().GroupKind())
}

// KeepsByNewDefault reports whether obj is data that an earlier release, or a replaced operator, would have deleted.
func (o Owner) KeepsByNewDefault(obj *unstructured.Unstructured) bool {
	// Format version 1 pruned data without an owner reference too, but never that of a source.
	isOurs := o.IsReferencedBy(obj) || o.Tracks(obj) && o.Controls
	return isOurs && o.storedPolicy(obj).Deletes() && !o.PolicyOf(obj).Deletes()
}

func (o Owner) storedPolicy(obj *unstructured.Unstructured) Policy {
	if !o.Tracks(obj) {
		return Policy{}
	}
	return parsePolicy(o.Label, object.Labels.Get(obj, o.Label), obj.GroupVersionKind().GroupKind())
}

// PoliciesOn returns the policies under which any workload tracks obj, in a fixed order.
func PoliciesOn(obj *unstructured.Unstructured) (policies []Policy) {
	for _, key := range slices.Sorted(slices.Values(OwnerLabels(obj))) {
		policies = append(policies, Owner{Label: key}.PolicyOf(obj))
	}
	return policies
}

// LastPolicyOn returns the last of PoliciesOn, without reading the others.
func LastPolicyOn(obj *unstructured.Unstructured) (_ Policy, found bool) {
	keys := OwnerLabels(obj)
	if len(keys) == 0 {
		return Policy{}, false
	}
	return Owner{Label: slices.Max(keys)}.PolicyOf(obj), true
}

// Wrote reports whether the workload's controller has written obj, here or before a restore. The owner label proves
// nothing, since other controllers copy labels.
func (o Owner) Wrote(obj *unstructured.Unstructured) bool {
	return slices.ContainsFunc(object.Managers(obj), o.manages) && !IsCopy(obj) || o.IsRestored(obj)
}

func (o Owner) manages(entry metav1.ManagedFieldsEntry) bool {
	return entry.Manager == o.FieldManager || IsCreatorFor(entry.Manager, o.FieldManager)
}

// Owns reports whether obj is the workload's child, by its label and by who wrote it.
func (o Owner) Owns(obj *unstructured.Unstructured) bool { return o.Tracks(obj) && o.Wrote(obj) }

// IsYoungerThan reports whether obj existed before the workload.
func (o Owner) IsYoungerThan(obj metav1.Object) bool {
	return obj.GetCreationTimestamp().Time.Before(o.Created)
}

// HasSigned reports whether the workload is the Writer of obj.
func (o Owner) HasSigned(obj metav1.Object) bool {
	return object.Annotations.Get(obj, OwnerAnnotation) == o.writer.signature() && !IsCopy(obj)
}
