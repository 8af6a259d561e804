package ownership

import (
	"slices"

	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/structured-merge-diff/v6/fieldpath"

	"github.com/phaseline/phaseline/internal/engine/child"
	"github.com/phaseline/phaseline/internal/kube/object"
)

// CarryCeded copies into desired the live values of a ceded field that an apply without them would remove:
// those that nobody has taken over from us yet, and those inside a list or map that is atomic.
func (f *Fields) CarryCeded(desired map[string]any, ceded child.Path) {
	at := position{live: f.live.Object, known: f.ours.Union(f.theirs), onlyOurs: f.ours.Difference(f.theirs)}
	at.carry(desired, ceded)
}

// position is a place in the live object, with the fields below it that have a manager, and that are only ours.
type position struct {
	live            any
	known, onlyOurs *fieldpath.Set
	// atomic is set at and below a value that the server replaces in one piece.
	atomic bool
}

func (p position) step(element fieldpath.PathElement) position {
	below := p.known.WithPrefix(element)
	return position{
		live: lookup(p.live, fieldpath.Path{element}), known: below, onlyOurs: p.onlyOurs.WithPrefix(element),
		atomic: p.atomic || p.known.Members.Has(element) && below.Empty(),
	}
}

func (p position) carry(desired any, pattern child.Path) {
	if len(pattern) == 0 {
		return
	}
	if pattern[0] == child.EveryItem {
		for i, item := range object.Field[[]any](desired) {
			p.itemLike(item, i).carry(item, pattern[1:])
		}
		return
	}
	fields, isMap := desired.(map[string]any)
	name := pattern[0]
	element := fieldpath.FieldNameElement(name)
	switch {
	case !isMap:
	case len(pattern) == 1:
		if kept := p.kept(element); kept != nil {
			fields[name] = kept
		}
	case fields[name] != nil:
		p.step(element).carry(fields[name], pattern[1:])
	default:
		inner := map[string]any{}
		p.step(element).carry(inner, pattern[1:])
		if len(inner) > 0 {
			fields[name] = inner
		}
	}
}

// itemLike finds the live item that a desired one stands for: by its key, or in an atomic list by name or index.
func (p position) itemLike(item any, index int) position {
	// Leaving a loop over All early panics, for as long as it ignores what yield returns:
	// https://github.com/kubernetes-sigs/structured-merge-diff/pull/291
	for _, element := range slices.Collect(p.known.Children.All()) {
		if fit(element, item) != noFit {
			return p.step(element)
		}
	}
	found := position{known: fieldpath.NewSet(), onlyOurs: fieldpath.NewSet(), atomic: true}
	items, _ := p.live.([]any)
	if name := nameOf(item); name != "" {
		index = indexByName(items, name)
	}
	if p.atomic && index >= 0 && index < len(items) {
		found.live = items[index]
	}
	return found
}

// kept returns as much of the value at an element as has to be sent for it to stay, or nil.
func (p position) kept(element fieldpath.PathElement) any {
	next := p.step(element)
	if p.atomic || next.atomic && p.onlyOurs.Members.Has(element) {
		return runtime.DeepCopyJSONValue(next.live)
	}
	fields := map[string]any{}
	var items []any
	for _, inner := range elementsOf(next.onlyOurs) {
		switch kept := next.kept(inner); {
		case kept == nil:
		case inner.FieldName != nil:
			fields[*inner.FieldName] = kept
		default:
			items = append(items, withKey(kept, inner))
		}
	}
	switch {
	case len(fields) > 0:
		return fields
	case len(items) > 0:
		return inOrderOf(next.live, items)
	}
	return nil
}

func elementsOf(set *fieldpath.Set) []fieldpath.PathElement {
	elements := slices.Collect(set.Children.All())
	for element := range set.Members.All() {
		if _, counted := set.Children.Get(element); !counted {
			elements = append(elements, element)
		}
	}
	return elements
}

func withKey(item any, element fieldpath.PathElement) any {
	if fields, isMap := item.(map[string]any); isMap && element.Key != nil {
		for _, key := range *element.Key {
			fields[key.Name] = key.Value.Unstructured()
		}
	}
	return item
}

// inOrderOf sorts parts of list items as the live list has them, since an apply decides the order too.
func inOrderOf(live any, parts []any) []any {
	items, _ := live.([]any)
	indexOf := func(part any) int {
		return slices.IndexFunc(items, func(item any) bool { return contains(item, part) })
	}
	slices.SortFunc(parts, func(a, b any) int { return indexOf(a) - indexOf(b) })
	return parts
}

// Holds reports whether the live object has all that desired has at path, and no further list items.
func (f *Fields) Holds(desired map[string]any, path fieldpath.Path) bool {
	return contains(lookup(f.live.Object, path), lookup(desired, path))
}

func contains(live, desired any) bool {
	switch desired := desired.(type) {
	case map[string]any:
		for name, field := range desired {
			if !contains(object.At(live, name), field) {
				return false
			}
		}
		return true
	case []any:
		return slices.EqualFunc(object.Field[[]any](live), desired, contains)
	}
	return live == nil && IsZero(desired) || equal(live, desired)
}
