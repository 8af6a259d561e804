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

// collapseDuplicates keeps the last of the list items that share a key, such as two variables of one
// name. Server-side apply refuses them. Only the schemas of built-in kinds are at hand.
func collapseDuplicates(body *unstructured.Unstructured) {
	empty := &unstructured.Unstructured{}
	empty.SetGroupVersionKind(body.GroupVersionKind())
	if !clientgoscheme.Scheme.Recognizes(empty.GroupVersionKind()) {
		return
	}
	if typed, err := builtInTypes().ObjectToTyped(empty); err == nil {
		collapse(body.Object, typed.TypeRef(), typed.Schema())
	}
}

func collapse(value any, ref schema.TypeRef, types *schema.Schema) any {
	atom, _ := types.Resolve(ref)
	if fields, ok := value.(map[string]any); ok && atom.Map != nil {
		for name := range fields {
			if field, known := atom.FindField(name); known {
				fields[name] = collapse(fields[name], field.Type, types)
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
		if key := keyOf(item, atom.List, types); !seen[key] {
			seen[key] = true
			kept = append(kept, collapse(item, atom.List.ElementType, types))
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
