// Package ownership reads an object's managedFields: which fields are ours, and who manages the others.
//
// An edit or a removal takes a field out of our entry, while defaults, additions and status updates do not. So drift
// shows without a dry run. Its invariants:
//
//   - It needs no schema, sends no request, and never changes the live object.
//   - Only our Apply entry and that of our creation are ours. Entries of the status subresource count for nobody.
//   - A ceded field is never reported for removal.
package ownership

import (
	"fmt"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/structured-merge-diff/v6/fieldpath"

	"github.com/phaseline/phaseline/internal/engine/child"
	"github.com/phaseline/phaseline/internal/kube/object"
)

// Fields is the managedFields of one live object, as one applying manager sees them.
type Fields struct {
	live    *unstructured.Unstructured
	manager string
	entries []metav1.ManagedFieldsEntry
	sets    []*fieldpath.Set

	// ours is the union of applied and created.
	ours, applied, created, theirs *fieldpath.Set
	// folded is set if foldStringData has changed the sets.
	folded bool
}

// Of parses the managedFields of live.
func Of(live *unstructured.Unstructured, manager string) (*Fields, error) {
	return Among(object.ManagedFields(live), live, manager)
}

// Among is Of for some of the entries.
func Among(entries []metav1.ManagedFieldsEntry, live *unstructured.Unstructured, manager string) (*Fields, error) {
	none := fieldpath.NewSet()
	f := &Fields{live: live, manager: manager, entries: entries, applied: none, created: none, theirs: none}
	for _, entry := range f.entries {
		set, err := decode(entry)
		if err != nil {
			return nil, err
		}
		f.sets = append(f.sets, set)
		switch {
		case !f.isOurs(entry):
			f.theirs = union(f.theirs, set)
		case child.IsCreatorFor(entry.Manager, manager):
			f.created = set
		case !set.Empty():
			f.applied = set
		}
	}
	f.ours = union(f.applied, f.created)
	f.foldStringData()
	return f, nil
}

// union saves a copy where one of the sets is empty, as it mostly is.
func union(a, b *fieldpath.Set) *fieldpath.Set {
	switch {
	case a.Empty():
		return b
	case b.Empty():
		return a
	}
	return a.Union(b)
}

func decode(entry metav1.ManagedFieldsEntry) (*fieldpath.Set, error) {
	set := fieldpath.NewSet()
	if entry.FieldsV1 == nil || entry.Subresource == "status" {
		return set, nil
	}
	if err := set.FromJSON(entry.FieldsV1.GetRawReader()); err != nil {
		return nil, fmt.Errorf("parse the managedFields of %q: %w", entry.Manager, err)
	}
	return set, nil
}

func encode(set *fieldpath.Set) *metav1.FieldsV1 {
	encoded, _ := set.ToJSON() // All of it came from JSON.
	return metav1.NewFieldsV1(string(encoded))
}

// IsOurs reports whether an entry is that of a manager's applies or of its creation. Its patches have entries of their
// own.
func IsOurs(entry metav1.ManagedFieldsEntry, manager string) bool {
	isApply := entry.Manager == manager && entry.Operation == metav1.ManagedFieldsOperationApply
	return isApply || child.IsCreatorFor(entry.Manager, manager)
}

func (f *Fields) isOurs(entry metav1.ManagedFieldsEntry) bool { return IsOurs(entry, f.manager) }

// Applied reports whether we have ever applied or created the object.
func (f *Fields) Applied() bool { return slices.ContainsFunc(f.entries, f.isOurs) }

// Ours reports whether the field is ours, alone or with others.
func (f *Fields) Ours(path fieldpath.Path) bool { return f.ours.Has(path) }

// OnlyOurs reports whether the field is in our Apply entry and in no other, so that not sending it would remove it.
func (f *Fields) OnlyOurs(path fieldpath.Path) bool {
	return f.ours.Has(path) && !f.theirs.Has(path) && !f.created.Has(path)
}

// Theirs returns the fields at or under path that belong to others and not to us.
func (f *Fields) Theirs(path fieldpath.Path) *fieldpath.Set {
	return under(f.theirs, path).Difference(f.ours)
}

// OtherManager returns another manager that has a field at or under path, or "".
func (f *Fields) OtherManager(path fieldpath.Path) string {
	for i, entry := range f.entries {
		if !f.isOurs(entry) && !under(f.sets[i], path).Difference(f.ours).Empty() {
			return entry.Manager
		}
	}
	return ""
}

// Updaters returns the managers that hold the field through an Update.
func (f *Fields) Updaters(path fieldpath.Path) (managers []string) {
	for i, entry := range f.entries {
		if entry.Operation == metav1.ManagedFieldsOperationUpdate && f.sets[i].Has(path) && !f.isOurs(entry) {
			managers = append(managers, entry.Manager)
		}
	}
	return managers
}

// Others returns the managers, apart from ours, that have set a field by an update or an apply.
func (f *Fields) Others(path fieldpath.Path) (managers []string) {
	for i, entry := range f.entries {
		if f.sets[i].Has(path) && !f.isOurs(entry) {
			managers = append(managers, entry.Manager)
		}
	}
	return managers
}

// TakeOver returns the managedFields with fields moved into our entry, so that our next apply removes them.
// It drops release from our entry, so that the object still shows drift if that apply never happens.
// The entry of the creation has to be folded first.
func (f *Fields) TakeOver(fields *fieldpath.Set, release fieldpath.Path) []metav1.ManagedFieldsEntry {
	entries, sets := slices.Clone(f.entries), f.sets
	if !f.Applied() {
		entries = append(entries, metav1.ManagedFieldsEntry{
			Manager: f.manager, Operation: metav1.ManagedFieldsOperationApply,
			APIVersion: f.live.GetAPIVersion(), FieldsType: "FieldsV1",
		})
		sets = append(slices.Clone(sets), f.ours)
	}
	for i, entry := range entries {
		set := sets[i].Difference(fields)
		if f.isOurs(entry) {
			set = f.ours.Union(fields).Difference(fieldpath.NewSet(release))
		} else if set.Equals(sets[i]) && (!f.folded || entry.Subresource != "") {
			continue
		}
		entries[i].FieldsV1 = encode(set)
	}
	return entries
}

// Release returns the managedFields without our claim to a field, so that an apply leaves it in place.
func (f *Fields) Release(path fieldpath.Path) []metav1.ManagedFieldsEntry {
	return f.TakeOver(fieldpath.NewSet(), path)
}

// Disown returns the entry without the fields at or under path, which then belong to nobody.
func Disown(entry metav1.ManagedFieldsEntry, path fieldpath.Path) (metav1.ManagedFieldsEntry, error) {
	set, err := decode(entry)
	if err == nil && touches(set, path) {
		entry.FieldsV1 = encode(set.RecursiveDifference(fieldpath.NewSet(path)))
	}
	return entry, err
}
