package child

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
)

// The engine's bookkeeping on a child. These are stored formats: docs/children.md describes them.
const (
	// Label is on every child. It selects what the cache holds whole.
	Label = "phaseline.io/child"
	// OwnerAnnotation names the workload that decides the child's content.
	OwnerAnnotation = "phaseline.io/owner"
	// DigestAnnotation identifies what was last applied.
	DigestAnnotation = "phaseline.io/digest"

	// ownerLabelPrefix starts one label for each workload that wants the child. Its value is the Policy.
	ownerLabelPrefix = "phaseline.io/owner-"
	// waveAnnotation holds an unusual wave, since deletion does not render.
	waveAnnotation = "phaseline.io/wave"
)

// IsLabelled reports whether obj carries Label.
func IsLabelled(obj metav1.Object) bool {
	_, labelled := obj.GetLabels()[Label]
	return labelled
}

// OwnerLabels returns the keys of the owner labels on obj.
func OwnerLabels(obj metav1.Object) []string {
	var keys []string
	for key := range obj.GetLabels() {
		if strings.HasPrefix(key, ownerLabelPrefix) {
			keys = append(keys, key)
		}
	}
	return keys
}

// HasOtherOwners reports whether another workload tracks obj.
func (o Owner) HasOtherOwners(obj metav1.Object) bool {
	return slices.ContainsFunc(OwnerLabels(obj), func(key string) bool { return key != o.Label })
}

// DigestOf returns the digest of what was last applied to obj.
func DigestOf(obj metav1.Object) string { return obj.GetAnnotations()[DigestAnnotation] }

// WaveOf returns the wave that obj was applied in.
func WaveOf(obj *unstructured.Unstructured) Wave {
	if wave, err := strconv.Atoi(obj.GetAnnotations()[waveAnnotation]); err == nil {
		return Wave(wave)
	}
	return UsualWave(obj.GroupVersionKind().GroupKind())
}

// Unmark removes from obj what ties it to the workload, and all bookkeeping if no other workload wants it.
func (o Owner) Unmark(obj metav1.Object) {
	labels, annotations := obj.GetLabels(), obj.GetAnnotations()
	delete(labels, o.Label)
	if annotations[OwnerAnnotation] == o.signature() {
		delete(annotations, OwnerAnnotation)
	}
	obj.SetLabels(labels)
	obj.SetAnnotations(annotations)
	if !o.HasOtherOwners(obj) {
		stripMarks(obj)
	}
	obj.SetOwnerReferences(slices.DeleteFunc(obj.GetOwnerReferences(), func(r metav1.OwnerReference) bool { return r.UID == o.UID }))
}

// stripMarks removes the bookkeeping of all workloads.
func stripMarks(obj metav1.Object) {
	obj.SetLabels(without(obj.GetLabels(), append(OwnerLabels(obj), Label)...))
	obj.SetAnnotations(without(obj.GetAnnotations(), OwnerAnnotation, DigestAnnotation, waveAnnotation))
}

func without(pairs map[string]string, keys ...string) map[string]string {
	maps.DeleteFunc(pairs, func(key, _ string) bool { return slices.Contains(keys, key) })
	if len(pairs) == 0 {
		return nil
	}
	return pairs
}
