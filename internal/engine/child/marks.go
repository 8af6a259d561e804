package child

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"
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
	id, identified := obj.GetLabels()[idLabel]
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
	for key := range obj.GetLabels() {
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
	return slices.ContainsFunc(OwnerLabels(obj), func(key string) bool { return key != o.Label })
}

// DigestOf returns the digest of what was last applied to obj.
func DigestOf(obj metav1.Object) string { return obj.GetAnnotations()[DigestAnnotation] }

// RenderedFrom returns the mark that says what obj was rendered from, or "".
func RenderedFrom(obj metav1.Object) string { return obj.GetAnnotations()[RenderedFromAnnotation] }

// SetRenderedFrom sets that mark, unless it is empty.
func SetRenderedFrom(obj metav1.Object, mark string) {
	if mark != "" {
		addAnnotations(obj, labels.Set{RenderedFromAnnotation: mark})
	}
}

// WaveOf returns the wave that obj was applied in.
func WaveOf(obj *unstructured.Unstructured) Wave {
	if wave, err := strconv.Atoi(obj.GetAnnotations()[waveAnnotation]); err == nil {
		return Wave(wave)
	}
	return UsualWave(obj.GroupVersionKind().GroupKind())
}

// Mark adds to obj what ties it to the workload.
func (o Owner) Mark(obj metav1.Object, policy Policy) {
	addLabels(obj, labels.Set{o.Operator.ChildLabel(): "true", idLabel: idOf(obj), o.Label: policy.String()})
	o.LabelForShard(obj)
	addAnnotations(obj, o.annotations)
	switch {
	case policy.OnRemove == Keep:
		o.DropReference(obj)
	case o.References(policy, obj.GetNamespace()) && !o.IsReferencedBy(obj):
		obj.SetOwnerReferences(append(obj.GetOwnerReferences(), o.reference()))
	}
}

// Sign makes the workload the Writer of obj.
func (o Owner) Sign(obj *unstructured.Unstructured) {
	o.stamp(obj)
	addAnnotations(obj, labels.Set{OwnerAnnotation: o.writer.signature()})
}

// Unsign lets another workload become the Writer of obj.
func (o Owner) Unsign(obj metav1.Object) {
	if o.HasSigned(obj) {
		obj.SetAnnotations(without(obj.GetAnnotations(), OwnerAnnotation))
	}
}

// Unmark reverses Mark and Sign. The last owner removes all marks.
func (o Owner) Unmark(obj metav1.Object) {
	o.Unsign(obj)
	obj.SetLabels(without(obj.GetLabels(), o.Label))
	obj.SetAnnotations(without(obj.GetAnnotations(), o.Label))
	if !o.HasOtherOwners(obj) {
		StripMarks(obj)
	}
	o.DropReference(obj)
}

// StripMarks removes the marks of all workloads.
func StripMarks(obj metav1.Object) {
	owners := labelKeys(obj, ownerLabelPrefix)
	marks := slices.Concat(owners, childLabels(obj), labelKeys(obj, shardLabelPrefix), []string{idLabel, StampLabel})
	obj.SetLabels(without(obj.GetLabels(), marks...))
	owners = append(owners, OwnerAnnotation, DigestAnnotation, waveAnnotation, RenderedFromAnnotation,
		PausedByAnnotation)
	obj.SetAnnotations(without(obj.GetAnnotations(), owners...))
}

func addLabels(obj metav1.Object, more labels.Set) {
	if len(more) > 0 {
		obj.SetLabels(labels.Merge(obj.GetLabels(), more))
	}
}

func addAnnotations(obj metav1.Object, more labels.Set) {
	if len(more) > 0 {
		obj.SetAnnotations(labels.Merge(obj.GetAnnotations(), more))
	}
}

func without(pairs map[string]string, keys ...string) map[string]string {
	maps.DeleteFunc(pairs, func(key, _ string) bool { return slices.Contains(keys, key) })
	if len(pairs) == 0 {
		return nil
	}
	return pairs
}
