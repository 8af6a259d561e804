package ownership

import (
	"maps"
	"slices"

	"sigs.k8s.io/structured-merge-diff/v6/fieldpath"

	"github.com/phaseline/phaseline/internal/kube/object"
)

// untracked are the fields that the server keeps out of managedFields.
var untracked = fieldpath.NewSet(
	Path("apiVersion"), Path("kind"), Path("metadata", "name"), Path("metadata", "namespace"),
)

// Lost returns the fields of desired that are not ours.
func (f *Fields) Lost(desired map[string]any) []fieldpath.Path {
	return f.lostInMap(nil, desired, f.ours)
}

func (f *Fields) lostInMap(path fieldpath.Path, desired map[string]any, ours *fieldpath.Set) (lost []fieldpath.Path) {
	for _, name := range slices.Sorted(maps.Keys(desired)) {
		lost = append(lost, f.lostAt(extend(path, fieldpath.FieldNameElement(name)), desired[name], ours)...)
	}
	return lost
}

func (f *Fields) lostInList(path fieldpath.Path, desired []any, ours *fieldpath.Set) (lost []fieldpath.Path) {
	unclaimed := elementsOf(ours)

	// Exact keys choose first, or {port: 53} could hide behind {port: 53, protocol: UDP}.
	unmatched := desired
	for _, wanted := range []int{exactFit, defaultedFit} {
		var rest []any
		for _, item := range unmatched {
			i := slices.IndexFunc(unclaimed, fitting(item, wanted))
			if i < 0 {
				rest = append(rest, item)
				continue
			}
			lost = append(lost, f.lostAt(extend(path, unclaimed[i]), item, ours)...)
			unclaimed = slices.Delete(unclaimed, i, i+1)
		}
		unmatched = rest
	}
	if len(unmatched) > 0 {
		return append(lost, path)
	}
	return lost
}

// lostAt checks the value at path, whose last element belongs to the level that ours describes.
func (f *Fields) lostAt(path fieldpath.Path, desired any, ours *fieldpath.Set) []fieldpath.Path {
	element := path[len(path)-1]
	fields, isMap := desired.(map[string]any)
	items, isList := desired.([]any)

	below, _ := ours.Children.Get(element)
	switch {
	case below != nil && isMap:
		return f.lostInMap(path, fields, below)
	case below != nil && isList:
		return f.lostInList(path, items, below)
	case ours.Members.Has(element):
		if len(fields) > 0 && f.isHollow(path, fields) {
			return f.narrow(path, fields)
		}
		if len(items) > 0 && hasFieldsBelow(f.theirs, path) {
			// The list is not atomic: our creation is credited with it, and others have replaced all its items.
			return []fieldpath.Path{path}
		}
		return nil
	case untracked.Has(path), isList && len(items) == 0 && !f.theirs.Has(path):
		// An empty list that merges by key has no field to own.
		return nil
	}
	return f.narrow(path, fields)
}

// narrow follows a lost map down to the fields that other managers have taken, if any.
func (f *Fields) narrow(path fieldpath.Path, desired map[string]any) (taken []fieldpath.Path) {
	for _, name := range slices.Sorted(maps.Keys(desired)) {
		if inner := extend(path, fieldpath.FieldNameElement(name)); !f.Theirs(inner).Empty() {
			taken = append(taken, f.narrow(inner, object.Field[map[string]any](desired, name))...)
		}
	}
	if len(taken) == 0 {
		return []fieldpath.Path{path}
	}
	return taken
}

// isHollow tells an atomic map of ours from one whose keys have all been taken or removed.
func (f *Fields) isHollow(path fieldpath.Path, desired map[string]any) bool {
	if !f.Theirs(path).Empty() {
		return true
	}
	live, _ := lookup(f.live.Object, path).(map[string]any)
	for name, field := range desired {
		if _, present := live[name]; present || IsZero(field) {
			return false
		}
	}
	return true
}

// IsZero reports whether the server may leave a value out of its replies.
func IsZero(value any) bool {
	switch value := value.(type) {
	case map[string]any:
		return len(value) == 0
	case []any:
		return len(value) == 0
	}
	return value == "" || value == false || value == int64(0)
}
