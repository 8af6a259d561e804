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
)

var builtInTypes = sync.OnceValue(func() managedfields.TypeConverter {
	return applyconfigurations.NewTypeConverter(clientgoscheme.Scheme)
})

// collapseDuplicates keeps the last of the list items that share a key, such as two variables of one name, and
// returns the lists that had any. Server-side apply refuses them. Only the schemas of built-in kinds are at hand.
func collapseDuplicates(body *unstructured.Unstructured) []string {
	empty := &unstructured.Unstructured{}
	empty.SetGroupVersionKind(body.GroupVersionKind())
	if !clientgoscheme.Scheme.Recognizes(empty.GroupVersionKind()) {
		return nil
	}
	typed, err := builtInTypes().ObjectToTyped(empty)
	if err != nil {
		return nil
	}
	c := collapser{types: typed.Schema()}
	c.collapse(nil, body.Object, typed.TypeRef())
	slices.Sort(c.lists)
	return slices.Compact(c.lists)
}

type collapser struct {
	types *schema.Schema
	lists []string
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

	seen := make(map[string]bool, len(items))
	kept := make([]any, 0, len(items))
	for _, item := range slices.Backward(items) {
		if key := keyOf(item, atom.List, c.types); seen[key] {
			c.lists = append(c.lists, path.String())
		} else {
			seen[key] = true
			kept = append(kept, c.collapse(path, item, atom.List.ElementType))
		}
	}
	slices.Reverse(kept)
	return kept
}

func keyOf(item any, list *schema.List, types *schema.Schema) string {
	fields, isMap := item.(map[string]any)
	element, _ := types.Resolve(list.ElementType)
	if !isMap || element.Map == nil {
		return fmt.Sprint(item)
	}
	key := make([]string, len(list.Keys))
	for i, name := range list.Keys {
		value, set := fields[name]
		if !set {
			field, _ := element.FindField(name)
			value = field.Default
		}
		key[i] = fmt.Sprint(value)
	}
	return fmt.Sprintf("%q", key)
}
