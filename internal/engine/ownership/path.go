package ownership

import (
	"slices"

	"sigs.k8s.io/structured-merge-diff/v6/fieldpath"
	"sigs.k8s.io/structured-merge-diff/v6/value"

	"github.com/phaseline/phaseline/internal/kube/object"
)

// Path leads through nested maps.
func Path(names ...string) fieldpath.Path {
	path := make(fieldpath.Path, len(names))
	for i, name := range names {
		path[i] = fieldpath.FieldNameElement(name)
	}
	return path
}

func extend(path fieldpath.Path, element fieldpath.PathElement) fieldpath.Path {
	return append(slices.Clip(path), element)
}

// under returns the members of set at or under path.
func under(set *fieldpath.Set, path fieldpath.Path) *fieldpath.Set {
	return set.Difference(set.RecursiveDifference(fieldpath.NewSet(path)))
}

// below returns the members of set under path, with path cut off.
func below(set *fieldpath.Set, path fieldpath.Path) *fieldpath.Set {
	for _, element := range path {
		set = set.WithPrefix(element)
	}
	return set
}

func hasFieldsBelow(set *fieldpath.Set, path fieldpath.Path) bool { return !below(set, path).Empty() }

// touches reports whether set has a member at or under path.
func touches(set *fieldpath.Set, path fieldpath.Path) bool {
	return set.Has(path) || hasFieldsBelow(set, path)
}

// Agree reports whether two objects hold the same at path.
func Agree(a, b map[string]any, path fieldpath.Path) bool {
	return equal(lookup(a, path), lookup(b, path))
}

func equal(a, b any) bool {
	return value.Equals(value.NewValueInterface(a), value.NewValueInterface(b))
}

func lookup(content any, path fieldpath.Path) any {
	for _, element := range path {
		fields, _ := content.(map[string]any)
		items, _ := content.([]any)
		content = nil
		if element.FieldName != nil {
			content = fields[*element.FieldName]
		} else if i := indexByKey(items, element); i >= 0 {
			content = items[i]
		}
	}
	return content
}

// indexByKey prefers an exact fit, or {port: 53} could hide {port: 53, protocol: UDP}.
func indexByKey(items []any, key fieldpath.PathElement) int {
	if i := slices.IndexFunc(items, func(item any) bool { return fit(key, item) == exactFit }); i >= 0 {
		return i
	}
	return slices.IndexFunc(items, func(item any) bool { return fit(key, item) == defaultedFit })
}

func remove(content map[string]any, path fieldpath.Path) {
	last, parent := path[len(path)-1], path[:len(path)-1]
	if last.FieldName != nil {
		delete(object.Field[map[string]any](lookup(content, parent)), *last.FieldName)
		return
	}
	items, _ := lookup(content, parent).([]any)
	holder, isMap := lookup(content, parent[:len(parent)-1]).(map[string]any)
	if name := parent[len(parent)-1].FieldName; isMap && name != nil {
		holder[*name] = slices.DeleteFunc(items, func(item any) bool { return fit(last, item) == exactFit })
	}
}

func nameOf(item any) string { return object.Field[string](item, "name") }

func indexByName(items []any, name string) int {
	return slices.IndexFunc(items, func(item any) bool { return nameOf(item) == name })
}

// How well a list item fits the key under which managedFields knows an item.
const (
	noFit = iota
	// defaultedFit leaves part of the key, such as a port's protocol, to the server.
	defaultedFit
	exactFit
)

func fitting(item any, wanted int) func(fieldpath.PathElement) bool {
	return func(element fieldpath.PathElement) bool { return fit(element, item) == wanted }
}

func fit(element fieldpath.PathElement, item any) int {
	if element.Value != nil && value.Equals(*element.Value, value.NewValueInterface(item)) {
		return exactFit
	}
	fields, isMap := item.(map[string]any)
	if element.Key == nil || !isMap {
		return noFit
	}
	result := exactFit
	for _, key := range *element.Key {
		field, set := fields[key.Name]
		if !set {
			result = defaultedFit
		} else if !value.Equals(key.Value, value.NewValueInterface(field)) {
			return noFit
		}
	}
	return result
}
