package ownership

import (
	"slices"
	"strconv"

	"github.com/go-openapi/jsonpointer"
	"sigs.k8s.io/structured-merge-diff/v6/fieldpath"

	"github.com/phaseline/phaseline/internal/kube/object"
)

// defaultedAtoms are the atomic maps that the server fills defaults into, so that they never look as they were sent.
var defaultedAtoms = []string{"fieldRef", "resourceFieldRef"}

// NewValues returns the values of desired that the live object lacks, by JSON pointer. It returns false unless setting
// those does all that an apply would: we have only ever created the object, and desired has the same fields and list
// items in the same order. Fields that desired has dropped are for Unrendered to find.
func (f *Fields) NewValues(desired map[string]any) (values map[string]any, suffice bool) {
	found := newValues{}
	return found, f.applied.Empty() && found.inMap(nil, "", f.live.Object, desired, f.ours)
}

type newValues map[string]any

func (v newValues) inMap(
	path fieldpath.Path, pointer string, live any, desired map[string]any, ours *fieldpath.Set,
) bool {
	for name, field := range desired {
		inner := extend(path, fieldpath.FieldNameElement(name))
		if !v.at(inner, pointer+"/"+jsonpointer.Escape(name), object.At(live, name), field, ours) {
			return false
		}
	}
	return true
}

func (v newValues) inList(path fieldpath.Path, pointer string, live, desired []any, ours *fieldpath.Set) bool {
	if len(live) != len(desired) {
		return false
	}
	keys := elementsOf(ours)
	for i, item := range desired {
		k := slices.IndexFunc(keys, fitting(live[i], exactFit))
		if k < 0 || fit(keys[k], item) == noFit ||
			!v.at(extend(path, keys[k]), pointer+"/"+strconv.Itoa(i), live[i], item, ours) {
			return false
		}
	}
	return true
}

// at compares the values at path, whose last element belongs to the level that ours describes.
func (v newValues) at(path fieldpath.Path, pointer string, live, desired any, ours *fieldpath.Set) bool {
	element := path[len(path)-1]
	fields, isMap := desired.(map[string]any)
	items, isList := desired.([]any)

	below, _ := ours.Children.Get(element)
	switch {
	case below != nil && isMap:
		return v.inMap(path, pointer, live, fields, below)
	case below != nil && isList:
		return v.inList(path, pointer, object.Field[[]any](live), items, below)
	case !ours.Members.Has(element):
		return untracked.Has(path)
	case equal(live, desired):
		return true
	case isMap && !slices.Contains(defaultedAtoms, nameFromEnd(path, 0)), isList && len(items) == 0:
		// It may have been empty, and now hold what somebody else has put there.
		return false
	}
	v[pointer] = desired
	return true
}
