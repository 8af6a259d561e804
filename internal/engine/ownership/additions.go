package ownership

import (
	"slices"

	"sigs.k8s.io/structured-merge-diff/v6/fieldpath"

	"github.com/phaseline/phaseline/internal/engine/child"
)

// Additions is TheirsWithin without defaults and empty values. An added map or list item counts once.
// What an admission webhook adds has no manager, so it never counts.
func (f *Fields) Additions(within, ceded []child.Path) (outermost []fieldpath.Path) {
	var added []fieldpath.Path
	for path := range f.TheirsWithin(within, ceded).All() {
		if !f.isEmpty(path) && !f.hasDefaultValue(path) && !hasFieldsBelow(f.ours, path) {
			added = append(added, path.Copy())
		}
	}
	slices.SortFunc(added, fieldpath.Path.Compare)
	for _, path := range added {
		if len(outermost) == 0 || !isBelow(path, outermost[len(outermost)-1]) {
			outermost = append(outermost, path)
		}
	}
	return outermost
}

func isBelow(path, ancestor fieldpath.Path) bool {
	return len(path) > len(ancestor) && path[:len(ancestor)].Equals(ancestor)
}

// isEmpty is false for a zero or false, which may be meant, as in runAsUser: 0.
func (f *Fields) isEmpty(path fieldpath.Path) bool {
	switch live := lookup(f.live.Object, path).(type) {
	case map[string]any, []any:
		return IsZero(live)
	default:
		return live == nil
	}
}

// hasDefaultValue also counts the defaults that an edit of another field may have outdated.
func (f *Fields) hasDefaultValue(path fieldpath.Path) bool {
	switch live := lookup(f.live.Object, path); nameFromEnd(path, 0) {
	case "policyTypes":
		return equal(live, []any{"Ingress"})
	case "imagePullPolicy":
		return live == "IfNotPresent" || live == "Always"
	}
	return f.isDefault(path)
}
