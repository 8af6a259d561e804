package ownership

import (
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/structured-merge-diff/v6/fieldpath"

	"github.com/phaseline/phaseline/internal/kube/object"
)

// orderedLists merge by name, and yet their order decides what happens.
var orderedLists = []string{"containers", "env", "initContainers", "webhooks"}

// Reordered returns the lists in which our items are out of order. Moving an item takes no field from us, so Lost
// does not show it.
func (f *Fields) Reordered(desired map[string]any) []fieldpath.Path {
	return reordered(nil, f.live.Object, desired, f.ours)
}

// IsReordered reports whether the reply to a write has the items of such a list in another order than they were sent.
func IsReordered(reply *unstructured.Unstructured, sent map[string]any) bool {
	return isReordered("", reply.Object, sent)
}

func isReordered(name string, live, desired any) bool {
	switch desired := desired.(type) {
	case map[string]any:
		for name, field := range desired {
			if isReordered(name, object.At(live, name), field) {
				return true
			}
		}
	case []any:
		if !slices.Contains(orderedLists, name) {
			return false
		}
		items, _ := live.([]any)
		for _, item := range desired {
			if i := indexByName(items, nameOf(item)); i >= 0 && isReordered("", items[i], item) {
				return true
			}
		}
		return !isInOrder(items, desired)
	}
	return false
}

// isInOrder reports whether those of the desired items that are live stand in the same order.
func isInOrder(live, desired []any) bool {
	var positions []int
	for _, item := range desired {
		if i := indexByName(live, nameOf(item)); i >= 0 {
			positions = append(positions, i)
		}
	}
	return slices.IsSorted(positions)
}

func reordered(path fieldpath.Path, live, desired any, ours *fieldpath.Set) (found []fieldpath.Path) {
	descend := func(element fieldpath.PathElement, desired any) {
		if inner, ok := ours.Children.Get(element); ok {
			value := lookup(live, fieldpath.Path{element})
			found = append(found, reordered(extend(path, element), value, desired, inner)...)
		}
	}
	switch desired := desired.(type) {
	case map[string]any:
		for _, name := range slices.Sorted(maps.Keys(desired)) {
			descend(fieldpath.FieldNameElement(name), desired[name])
		}
	case []any:
		if !slices.Contains(orderedLists, nameFromEnd(path, 0)) {
			return nil
		}
		for _, item := range desired {
			descend(fieldpath.KeyElementByFields("name", nameOf(item)), item)
		}
		if !isInOrder(object.Field[[]any](live), desired) {
			found = append(found, path)
		}
	}
	return found
}
