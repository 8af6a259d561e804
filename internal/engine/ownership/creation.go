package ownership

import (
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/structured-merge-diff/v6/fieldpath"

	"github.com/phaseline/phaseline/internal/engine/child"
)

// A child that was created with a POST has its fields in an entry of its creator, and no apply removes what another
// entry holds. That costs nothing for as long as all of them are rendered. Before one has to go, the entry is folded
// into that of our applies.

// emptyStructs are in an entry although they hold nothing, since the server's Go types always have them.
var emptyStructs = [][2]string{
	{"container", "resources"}, {"spec", "securityContext"}, {"metadata", "creationTimestamp"},
}

// HasCreation reports whether the entry of the creation is still there.
func (f *Fields) HasCreation() bool { return !f.created.Empty() }

// Unrendered returns the fields of the creation that desired lacks: the defaults of the server, and all others.
func (f *Fields) Unrendered(desired map[string]any, ceded []child.Path) (defaults, others *fieldpath.Set) {
	defaults, others = fieldpath.NewSet(), fieldpath.NewSet()
	f.created.Leaves().Iterate(func(path fieldpath.Path) {
		switch {
		case lookup(desired, path) != nil:
		case slices.Contains(emptyStructs, placeOf(path)), f.isDefault(path):
			defaults.Insert(path.Copy())
		case !Covered(path, ceded):
			others.Insert(path.Copy())
		}
	})
	return defaults, others
}

// FoldCreation returns the managedFields as if an apply had created the object: the given fields are nobody's, and
// the other fields of the creation are in our Apply entry.
func (f *Fields) FoldCreation(nobodys *fieldpath.Set) []metav1.ManagedFieldsEntry {
	// A map that held nothing but those goes with them, or the next apply would remove it.
	kept := fieldpath.NewSet()
	leaves := f.created.Leaves().Difference(nobodys)
	f.created.Iterate(func(path fieldpath.Path) {
		if touches(leaves, path) {
			kept.Insert(path.Copy())
		}
	})

	ours := metav1.ManagedFieldsEntry{
		Manager: f.manager, Operation: metav1.ManagedFieldsOperationApply,
		APIVersion: f.live.GetAPIVersion(), FieldsType: "FieldsV1", FieldsV1: encode(kept.Union(f.applied)),
	}
	var entries []metav1.ManagedFieldsEntry
	for _, entry := range f.entries {
		if !f.isOurs(entry) {
			entries = append(entries, entry)
		} else if ours.Time == nil || ours.Time.Before(entry.Time) {
			// The time tells a child that was restored from a backup.
			ours.Time = entry.Time
		}
	}
	return append(entries, ours)
}
