package object

import (
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/client/apiutil"

	"github.com/phaseline/phaseline/internal/kube/jsontree"
)

// KindOf returns the kind that an object states, or else the one that its Go type is registered as.
func KindOf(obj runtime.Object, scheme *runtime.Scheme) (schema.GroupVersionKind, error) {
	if obj == nil || reflect.ValueOf(obj).IsNil() {
		return schema.GroupVersionKind{}, errors.New("there is no object")
	}
	if gvk := obj.GetObjectKind().GroupVersionKind(); gvk.Kind != "" && gvk.Version != "" {
		return gvk, nil
	}
	gvk, err := apiutil.GVKForObject(obj, scheme)
	if runtime.IsNotRegisteredError(err) {
		return gvk, fmt.Errorf("the scheme lacks %T: add it in AddToScheme, or set its apiVersion and kind", obj)
	}
	return gvk, err
}

// Blank returns an object that has nothing but its identity.
func Blank(ref Ref) *unstructured.Unstructured {
	obj := &unstructured.Unstructured{}
	obj.SetGroupVersionKind(ref.GVK())
	obj.SetNamespace(ref.Namespace)
	obj.SetName(ref.Name)
	return obj
}

// WithoutServerState returns a copy without what the API server and controllers keep in an object.
func WithoutServerState(obj *unstructured.Unstructured) *unstructured.Unstructured {
	obj = obj.DeepCopy()
	delete(obj.Object, "status")
	for _, name := range []string{
		"uid", "resourceVersion", "generation", "creationTimestamp", "deletionTimestamp", "deletionGracePeriodSeconds",
		"managedFields",
	} {
		unstructured.RemoveNestedField(obj.Object, "metadata", name)
	}
	return obj
}

// ItemKindOf returns the kind of a list's items.
func ItemKindOf(list client.ObjectList, scheme *runtime.Scheme) (schema.GroupVersionKind, error) {
	gvk, err := KindOf(list, scheme)
	gvk.Kind = strings.TrimSuffix(gvk.Kind, "List")
	return gvk, err
}

// ToUnstructured returns a copy of obj in the form that the API server would parse: whole numbers
// are int64, whatever type held them.
func ToUnstructured(obj runtime.Object, scheme *runtime.Scheme) (*unstructured.Unstructured, error) {
	gvk, err := KindOf(obj, scheme)
	if err != nil {
		return nil, err
	}
	var value any = obj
	if u, ok := obj.(*unstructured.Unstructured); ok {
		value = u.Object
	}
	copied, err := jsontree.Of(value)
	if err != nil {
		return nil, err
	}
	u := &unstructured.Unstructured{Object: Field[map[string]any](copied)}
	u.SetGroupVersionKind(gvk)
	return u, nil
}

// Into overwrites target with a copy of source.
func Into(source *unstructured.Unstructured, target runtime.Object) error {
	content := source.Object
	if _, isMetadata := target.(*metav1.PartialObjectMetadata); !isMetadata {
		// Any other type may have a field that takes a map as it is.
		content = source.DeepCopy().Object
	}
	if err := fill(target, content); err != nil {
		return fmt.Errorf("decode %s: %w", RefTo(source), err)
	}
	return nil
}

// IntoList overwrites target with copies of the items, in order of namespace and name.
// remaining counts those that a limit has left out.
func IntoList(
	items []*unstructured.Unstructured, remaining int, gvk schema.GroupVersionKind, target client.ObjectList,
) error {
	items = slices.SortedFunc(slices.Values(items), Compare)
	list := &unstructured.UnstructuredList{Items: make([]unstructured.Unstructured, len(items))}
	list.SetGroupVersionKind(gvk.GroupVersion().WithKind(gvk.Kind + "List"))
	if remaining > 0 {
		list.SetRemainingItemCount(new(int64(remaining)))
	}
	for i, item := range items {
		if _, isMetadata := target.(*metav1.PartialObjectMetadataList); isMetadata {
			list.Items[i] = *item
		} else {
			item.DeepCopyInto(&list.Items[i])
		}
	}
	if err := fill(target, list.UnstructuredContent()); err != nil {
		return fmt.Errorf("decode list of %s: %w", gvk.Kind, err)
	}
	return nil
}

// Compare orders objects by identity.
func Compare(a, b *unstructured.Unstructured) int { return RefTo(a).Compare(RefTo(b).ID) }

// embeddedType matches the Go names that the decoder puts into a field's path.
var embeddedType = regexp.MustCompile(`\b[A-Z]\w*\.`)

func fill(target runtime.Object, content map[string]any) error {
	reflect.ValueOf(target).Elem().SetZero()
	if u, ok := target.(runtime.Unstructured); ok {
		u.SetUnstructuredContent(content)
		return nil
	}
	err := runtime.DefaultUnstructuredConverter.FromUnstructured(content, target)
	if err == nil {
		return nil
	}
	// The converter is the faster, but only the JSON decoder names the field.
	data, _ := json.Marshal(content)
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](json.Unmarshal(data, target)); ok {
		return fmt.Errorf("%s must be of type %s", embeddedType.ReplaceAllString(mismatch.Field, ""), mismatch.Type)
	}
	return err
}

// MetadataOf returns obj if it is unstructured, and otherwise its kind and its metadata in that form.
func MetadataOf(obj client.Object) *unstructured.Unstructured {
	if u, ok := obj.(*unstructured.Unstructured); ok {
		return u
	}
	u := Blank(RefTo(obj))
	metadata := &meta.AsPartialObjectMetadata(obj).ObjectMeta
	u.Object["metadata"], _ = runtime.DefaultUnstructuredConverter.ToUnstructured(metadata) // It always converts.
	return u
}
