package object

import (
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"
)

// A shared child may have thousands of owner references, which the accessors of Unstructured would all convert.

// Target is an owner: the one with the UID, or without that any of the kind and name.
type Target struct {
	UID        types.UID
	Kind, Name string
}

// Is reports whether a reference is to the target.
func (t Target) Is(r metav1.OwnerReference) bool {
	return r.UID == t.UID || t.UID == "" && r.Kind == t.Kind && r.Name == t.Name
}

func (t Target) isStored(r any) bool {
	if t.UID != "" {
		return Field[string](r, "uid") == string(t.UID)
	}
	return t.Is(referenceFrom(r))
}

func storedReferences(u *unstructured.Unstructured) []any {
	return Field[[]any](u.Object, "metadata", "ownerReferences")
}

func referenceFrom(stored any) metav1.OwnerReference {
	text := func(name string) string { return Field[string](stored, name) }
	reference := metav1.OwnerReference{
		APIVersion: text("apiVersion"), Kind: text("kind"), Name: text("name"), UID: types.UID(text("uid")),
	}
	if isController, isSet := At(stored, "controller").(bool); isSet {
		reference.Controller = &isController
	}
	return reference
}

// FindReference returns the reference of obj to a target, without its blockOwnerDeletion.
func FindReference(obj metav1.Object, target Target) (_ metav1.OwnerReference, found bool) {
	if u, ok := obj.(*unstructured.Unstructured); ok {
		if at := slices.IndexFunc(storedReferences(u), target.isStored); at >= 0 {
			return referenceFrom(storedReferences(u)[at]), true
		}
	} else if at := slices.IndexFunc(obj.GetOwnerReferences(), target.Is); at >= 0 {
		return obj.GetOwnerReferences()[at], true
	}
	return metav1.OwnerReference{}, false
}

// ControllerOf returns the reference that claims control, without its blockOwnerDeletion, or nil.
func ControllerOf(obj metav1.Object) *metav1.OwnerReference {
	u, ok := obj.(*unstructured.Unstructured)
	if !ok {
		return metav1.GetControllerOf(obj)
	}
	for _, stored := range storedReferences(u) {
		if Field[bool](stored, "controller") {
			return new(referenceFrom(stored))
		}
	}
	return nil
}

// AddReference gives obj one more owner reference.
func AddReference(obj metav1.Object, reference metav1.OwnerReference) {
	u, ok := obj.(*unstructured.Unstructured)
	if !ok || len(storedReferences(u)) == 0 {
		obj.SetOwnerReferences(append(obj.GetOwnerReferences(), reference))
		return
	}
	added, _ := runtime.DefaultUnstructuredConverter.ToUnstructured(&reference) // It always converts.
	Field[map[string]any](u.Object, "metadata")["ownerReferences"] = append(slices.Clip(storedReferences(u)), added)
}

// DropReferences removes those to a target, and the list with the last reference.
func DropReferences(obj metav1.Object, target Target) {
	if u, ok := obj.(*unstructured.Unstructured); ok {
		if kept := slices.DeleteFunc(slices.Clone(storedReferences(u)), target.isStored); len(kept) > 0 {
			Field[map[string]any](u.Object, "metadata")["ownerReferences"] = kept
			return
		}
	} else if kept := slices.DeleteFunc(obj.GetOwnerReferences(), target.Is); len(kept) > 0 {
		obj.SetOwnerReferences(kept)
		return
	}
	obj.SetOwnerReferences(nil)
}
