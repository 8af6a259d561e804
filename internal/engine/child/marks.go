package child

import (
	"slices"
	"strconv"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/phaseline/phaseline/internal/kube/object"
)

// The marks on a child. These are stored formats: docs/write/children.md describes them.
const (
	// Label starts the key of the label that is on every child: see Operator.ChildLabel.
	Label = "phaseline.io/child"
	// OwnerAnnotation names the child's Writer.
	OwnerAnnotation = "phaseline.io/owner"
	// DigestAnnotation identifies what was last applied.
	DigestAnnotation = "phaseline.io/digest"
	// RenderedFromAnnotation is on children that have pods. Package rollout gives it its value.
	RenderedFromAnnotation = "phaseline.io/rendered-from"

	// idLabel is a hash of the child's own namespace and name. On a copy of the child it no longer fits.
	idLabel = "phaseline.io/id"
	// ownerLabelPrefix starts one label for each workload that wants the child. Its value is the Policy.
	// An annotation of the same key names the source, if there is one.
	ownerLabelPrefix = "phaseline.io/owner-"
	// waveAnnotation holds an unusual wave, since deletion does not render.
	waveAnnotation = "phaseline.io/wave"
)

// IsLabelled reports whether obj carries the child label of any operator.
func IsLabelled(obj metav1.Object) bool { return len(childLabels(obj)) > 0 }

func childLabels(obj metav1.Object) []string {
	return slices.DeleteFunc(labelKeys(obj, Label), func(key string) bool {
		return key != Label && !strings.HasPrefix(key, Label+"-")
	})
}

func idOf(obj metav1.Object) string { return shortHash(obj.GetNamespace() + "/" + obj.GetName()) }

// IsCopy reports whether obj carries the marks of a child that has another name or namespace.
// Such marks count for nothing. Those of format version 1 do not say whose they are.
func IsCopy(obj metav1.Object) bool {
	id, identified := object.Labels.Lookup(obj, idLabel)
	return identified && id != idOf(obj)
}

// OwnerLabels returns the keys of the owner labels on obj, unless it IsCopy.
func OwnerLabels(obj metav1.Object) []string {
	if IsCopy(obj) {
		return nil
	}
	return labelKeys(obj, ownerLabelPrefix)
}

func labelKeys(obj metav1.Object, prefix string) (keys []string) {
	for key := range object.Labels.Keys(obj) {
		if strings.HasPrefix(key, prefix) {
			keys = append(keys, key)
		}
	}
	return keys
}

// WorkloadLabels is OwnerLabels with that of each source replaced by its parent's.
func WorkloadLabels(obj metav1.Object) []string {
	keys := OwnerLabels(obj)
	for i, key := range keys {
		keys[i] = parentLabel(key)
	}
	return keys
}

func parentLabel(key string) string {
	hash, _, _ := strings.Cut(strings.TrimPrefix(key, ownerLabelPrefix), "-")
	return ownerLabelPrefix + hash
}

// HasOtherOwners reports whether another workload tracks obj.
func (o Owner) HasOtherOwners(obj metav1.Object) bool {
	for key := range object.Labels.Keys(obj) {
		if key != o.Label && strings.HasPrefix(key, ownerLabelPrefix) {
			return !IsCopy(obj)
		}
	}
	return false
}

// DigestOf returns the digest of what was last applied to obj.
func DigestOf(obj metav1.Object) string { return object.Annotations.Get(obj, DigestAnnotation) }

// RenderedFrom returns the mark that says what obj was rendered from, or "".
func RenderedFrom(obj metav1.Object) string {
	return object.Annotations.Get(obj, RenderedFromAnnotation)
}

// SetRenderedFrom sets that mark, unless it is empty.
func SetRenderedFrom(obj metav1.Object, mark string) {
	if mark != "" {
		addAnnotations(obj, labels.Set{RenderedFromAnnotation: mark})
	}
}

// WaveOf returns the wave that obj was applied in.
func WaveOf(obj *unstructured.Unstructured) Wave {
	if wave, err := strconv.Atoi(object.Annotations.Get(obj, waveAnnotation)); err == nil {
		return Wave(wave)
	}
	return UsualWave(obj.GroupVersionKind().GroupKind())
}

// Mark adds to obj what ties it to the workload.
func (o Owner) Mark(obj metav1.Object, policy Policy) {
	addLabels(obj, o.labelsFor(obj, policy))
	o.LabelForShard(obj)
	addAnnotations(obj, o.annotations)
	switch {
	case policy.OnRemove == Keep:
		o.DropReference(obj)
	case o.References(policy, obj.GetNamespace()) && !o.IsReferencedBy(obj):
		object.AddReference(obj, o.reference())
	}
}

func (o Owner) labelsFor(obj metav1.Object, policy Policy) labels.Set {
	return labels.Set{o.Operator.ChildLabel(): "true", idLabel: idOf(obj), o.Label: policy.String()}
}

// HasMarked reports whether Mark would change nothing on a child that has other owners too.
func (o Owner) HasMarked(obj metav1.Object, policy Policy) bool {
	hasAll := func(pairs object.Pairs, wanted labels.Set) bool {
		for key, value := range wanted {
			if pairs.Get(obj, key) != value {
				return false
			}
		}
		return true
	}
	isReferenced := o.IsReferencedBy(obj)
	hasRightReference := isReferenced && policy.OnRemove != Keep ||
		!isReferenced && !o.References(policy, obj.GetNamespace())
	return hasAll(object.Labels, o.labelsFor(obj, policy)) && hasAll(object.Annotations, o.annotations) &&
		hasRightReference && (o.shard == nil || o.shard.Has(obj))
}

// IsUnchangedForSharers reports whether two states of a child are the same object, with the same writer and content.
func IsUnchangedForSharers(seen, now metav1.Object) bool {
	isSame := func(key string) bool { return object.Annotations.Get(seen, key) == object.Annotations.Get(now, key) }
	return seen.GetUID() == now.GetUID() && now.GetDeletionTimestamp() == nil &&
		isSame(OwnerAnnotation) && isSame(DigestAnnotation)
}

// Sign makes the workload the Writer of obj.
func (o Owner) Sign(obj *unstructured.Unstructured) {
	o.stamp(obj)
	addAnnotations(obj, labels.Set{OwnerAnnotation: o.writer.signature()})
}

// Unsign lets another workload become the Writer of obj.
func (o Owner) Unsign(obj metav1.Object) {
	if o.HasSigned(obj) {
		object.Annotations.Delete(obj, OwnerAnnotation)
	}
}

// Unmark reverses Mark and Sign. The last owner removes all marks.
func (o Owner) Unmark(obj metav1.Object) {
	o.Unsign(obj)
	object.Labels.Delete(obj, o.Label)
	object.Annotations.Delete(obj, o.Label)
	if !o.HasOtherOwners(obj) {
		StripMarks(obj)
	}
	o.DropReference(obj)
}

// StripMarks removes the marks of all workloads.
func StripMarks(obj metav1.Object) {
	owners := labelKeys(obj, ownerLabelPrefix)
	marks := slices.Concat(owners, childLabels(obj), labelKeys(obj, shardLabelPrefix), []string{idLabel, StampLabel})
	object.Labels.Delete(obj, marks...)
	owners = append(owners, OwnerAnnotation, DigestAnnotation, waveAnnotation, RenderedFromAnnotation,
		PausedByAnnotation)
	object.Annotations.Delete(obj, owners...)
}

func addLabels(obj metav1.Object, more labels.Set) {
	for key, value := range more {
		object.Labels.Set(obj, key, value)
	}
}

func addAnnotations(obj metav1.Object, more labels.Set) {
	for key, value := range more {
		object.Annotations.Set(obj, key, value)
	}
}
