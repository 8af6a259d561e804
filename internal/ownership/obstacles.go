package ownership

import (
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/util/csaupgrade"
	"sigs.k8s.io/structured-merge-diff/v6/fieldpath"
)

// Usurpers returns the list items that took the place of ours. Editing an item's key, such as a
// containerPort, makes it another manager's item with the same name as the one that we would add again.
func (f *Fields) Usurpers(desired map[string]any) *fieldpath.Set {
	usurpers := fieldpath.NewSet()
	for path := range f.theirs.All() {
		key := path[len(path)-1]
		if key.Key == nil || f.ours.Has(path) {
			continue
		}
		wanted, _ := lookup(desired, path[:len(path)-1]).([]any)
		if slices.ContainsFunc(wanted, func(item any) bool { return fit(key, item) != noFit }) {
			continue
		}
		name := nameOf(lookup(f.live.Object, path))
		if slices.ContainsFunc(wanted, func(item any) bool { return nameOf(item) == name }) {
			usurpers = usurpers.Union(under(f.theirs, path.Copy()))
		}
	}
	return usurpers
}

func nameOf(item any) string {
	fields, _ := item.(map[string]any)
	name, _ := fields["name"].(string)
	return name
}

// IsDefault reports whether the field is there only because the server put it there.
func (f *Fields) IsDefault(desired map[string]any, path fieldpath.Path) bool {
	return lookup(f.live.Object, path) != nil && lookup(desired, path) == nil && under(f.theirs, path).Empty()
}

// Updaters returns the managers that hold the field through an Update.
func (f *Fields) Updaters(path fieldpath.Path) []string {
	var managers []string
	for _, entry := range csaupgrade.FindFieldsOwners(f.entries, metav1.ManagedFieldsOperationUpdate, fieldpath.NewSet(path)) {
		managers = append(managers, entry.Manager)
	}
	return managers
}
