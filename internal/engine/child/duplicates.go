package child

import (
	"fmt"
	"slices"
	"sync"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/managedfields"
	"k8s.io/client-go/applyconfigurations"
	clientgoscheme "k8s.io/client-go/kubernetes/scheme"
	"sigs.k8s.io/structured-merge-diff/v6/schema"
	"sigs.k8s.io/structured-merge-diff/v6/typed"

	"github.com/phaseline/phaseline/internal/engine/outcome"
	"github.com/phaseline/phaseline/internal/kube/listkeys"
	"github.com/phaseline/phaseline/internal/kube/object"
)

var builtInTypes = sync.OnceValue(func() managedfields.TypeConverter {
	return applyconfigurations.NewTypeConverter(clientgoscheme.Scheme)
})

// builtInType returns an empty object with the schema of a built-in kind, or nil for any other kind.
func builtInType(body *unstructured.Unstructured) *typed.TypedValue {
	if !clientgoscheme.Scheme.Recognizes(body.GroupVersionKind()) {
		return nil
	}
	empty := object.Blank(object.Named(body.GroupVersionKind(), ""))
	value, _ := builtInTypes().ObjectToTyped(empty) // Some kinds of the scheme, such as lists, have no schema.
	return value
}

// collapseDuplicates merges the list items of a built-in kind that share a key, and returns the lists that had any.
// It can go when server-side apply accepts them: https://github.com/kubernetes/kubernetes/issues/113482
func collapseDuplicates(body *unstructured.Unstructured) ([]string, error) {
	// The schemas take a tenth of a second and several megabytes to load.
	if !hasSeveralItems(body.Object) {
		return nil, nil
	}
	value := builtInType(body)
	if value == nil {
		return nil, nil
	}
	c := collapser{types: value.Schema()}
	c.collapse(nil, body.Object, value.TypeRef())
	if len(c.faults) > 0 {
		// The fields come in any order, and the message has to stay the same.
		return nil, outcome.Stall(outcome.ReasonRenderFailed, "%s: %s", object.RefTo(body), slices.Min(c.faults))
	}
	slices.Sort(c.lists)
	return slices.Compact(c.lists), nil
}

// hasSeveralItems reports whether any list has.
func hasSeveralItems(value any) bool {
	for _, field := range object.Field[map[string]any](value) {
		if hasSeveralItems(field) {
			return true
		}
	}
	items, _ := value.([]any)
	return len(items) > 1 || len(items) == 1 && hasSeveralItems(items[0])
}

type collapser struct {
	types         *schema.Schema
	lists, faults []string
}

func (c *collapser) collapse(path Path, value any, ref schema.TypeRef) any {
	atom, _ := c.types.Resolve(ref)
	if fields, ok := value.(map[string]any); ok && atom.Map != nil {
		for name := range fields {
			if field, known := atom.FindField(name); known {
				fields[name] = c.collapse(append(path, name), fields[name], field.Type)
			}
		}
	}
	items, ok := value.([]any)
	if !ok || atom.List == nil || atom.List.ElementRelationship != schema.Associative {
		return value
	}

	kept, err := c.describe(path, atom.List).Collapse(items)
	if err != nil {
		c.faults = append(c.faults, fmt.Sprintf("%s: %v", path, err))
		return value
	}
	if len(kept) < len(items) {
		c.lists = append(c.lists, path.String())
	}
	for i, item := range kept {
		kept[i] = c.collapse(path, item, atom.List.ElementType)
	}
	return kept
}

func (c *collapser) describe(path Path, list *schema.List) listkeys.List {
	described := listkeys.List{Field: path[len(path)-1], Keys: list.Keys, Defaults: map[string]any{}}
	if element, _ := c.types.Resolve(list.ElementType); element.Map != nil {
		for _, name := range list.Keys {
			field, _ := element.FindField(name)
			described.Defaults[name] = field.Default
		}
	}
	return described
}
