package object

import (
	"iter"
	"maps"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/phaseline/phaseline/internal/kube/jsontree"
)

// The accessors of Unstructured copy all labels to return one, and convert all managedFields by reflection. A pass asks
// dozens of times for each child, and a shared child has a label for each of its owners. These work in place.

// Pairs is the labels or the annotations of any object.
type Pairs struct {
	field string
	get   func(metav1.Object) map[string]string
	set   func(metav1.Object, map[string]string)
}

// The two sorts of Pairs.
var (
	Labels      = Pairs{"labels", metav1.Object.GetLabels, metav1.Object.SetLabels}
	Annotations = Pairs{"annotations", metav1.Object.GetAnnotations, metav1.Object.SetAnnotations}
)

func (p Pairs) in(u *unstructured.Unstructured) map[string]any {
	return Field[map[string]any](u.Object, "metadata", p.field)
}

// Lookup returns the value of a key, and whether obj has that key.
func (p Pairs) Lookup(obj metav1.Object, key string) (value string, found bool) {
	if u, ok := obj.(*unstructured.Unstructured); ok {
		value, found = p.in(u)[key].(string)
	} else {
		value, found = p.get(obj)[key]
	}
	return value, found
}

// Get returns the value of a key, or "".
func (p Pairs) Get(obj metav1.Object, key string) string {
	value, _ := p.Lookup(obj, key)
	return value
}

// Keys yields the keys in any order.
func (p Pairs) Keys(obj metav1.Object) iter.Seq[string] {
	if u, ok := obj.(*unstructured.Unstructured); ok {
		return maps.Keys(p.in(u))
	}
	return maps.Keys(p.get(obj))
}

// Set gives a key its value.
func (p Pairs) Set(obj metav1.Object, key, value string) {
	if u, ok := obj.(*unstructured.Unstructured); ok && p.in(u) != nil {
		p.in(u)[key] = value
		return
	}
	pairs := map[string]string{}
	maps.Copy(pairs, p.get(obj))
	pairs[key] = value
	p.set(obj, pairs)
}

// Delete removes keys, and the map with the last of them.
func (p Pairs) Delete(obj metav1.Object, keys ...string) {
	var left int
	if u, ok := obj.(*unstructured.Unstructured); ok {
		left = deleteKeys(p.in(u), keys)
	} else {
		left = deleteKeys(p.get(obj), keys)
	}
	if left == 0 {
		p.set(obj, nil)
	}
}

func deleteKeys[V any](pairs map[string]V, keys []string) (left int) {
	for _, key := range keys {
		delete(pairs, key)
	}
	return len(pairs)
}

// LabelsOf returns the labels of obj for a selector.
func LabelsOf(obj metav1.Object) labels.Labels { return labelsOf{obj} }

type labelsOf struct{ obj metav1.Object }

func (l labelsOf) Get(key string) string            { return Labels.Get(l.obj, key) }
func (l labelsOf) Lookup(key string) (string, bool) { return Labels.Lookup(l.obj, key) }

func (l labelsOf) Has(key string) bool {
	_, found := l.Lookup(key)
	return found
}

// Managers returns the entries of managedFields for a caller that does not look at their fields.
func Managers(obj metav1.Object) []metav1.ManagedFieldsEntry { return managedFields(obj, false) }

// ManagedFields returns what GetManagedFields does.
func ManagedFields(obj metav1.Object) []metav1.ManagedFieldsEntry { return managedFields(obj, true) }

func managedFields(obj metav1.Object, withFields bool) (entries []metav1.ManagedFieldsEntry) {
	u, ok := obj.(*unstructured.Unstructured)
	if !ok {
		return obj.GetManagedFields()
	}
	for _, stored := range Field[[]any](u.Object, "metadata", "managedFields") {
		text := func(name string) string { return Field[string](stored, name) }
		entry := metav1.ManagedFieldsEntry{
			Manager: text("manager"), Operation: metav1.ManagedFieldsOperationType(text("operation")),
			APIVersion: text("apiVersion"), FieldsType: text("fieldsType"), Subresource: text("subresource"),
		}
		if at, err := time.Parse(time.RFC3339, text("time")); err == nil {
			entry.Time = &metav1.Time{Time: at.Local()}
		}
		if fields := At(stored, "fieldsV1"); withFields && fields != nil {
			encoded, _ := jsontree.Append(nil, fields) // It came out of a JSON decoder.
			entry.FieldsV1 = metav1.NewFieldsV1(string(encoded))
		}
		entries = append(entries, entry)
	}
	return entries
}

// WithOwnMetadata returns a copy in which top-level fields, labels, annotations and other metadata can be set and
// deleted. It shares all else with obj.
func WithOwnMetadata(obj *unstructured.Unstructured) *unstructured.Unstructured {
	content := maps.Clone(obj.Object)
	if metadata := maps.Clone(Field[map[string]any](content, "metadata")); metadata != nil {
		content["metadata"] = metadata
		for _, pairs := range []Pairs{Labels, Annotations} {
			if shared := pairs.in(obj); shared != nil {
				metadata[pairs.field] = maps.Clone(shared)
			}
		}
	}
	return &unstructured.Unstructured{Object: content}
}
