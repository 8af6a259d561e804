package inventory

import (
	"context"
	"slices"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/phaseline/phaseline/internal/engine/outcome"
	"github.com/phaseline/phaseline/internal/kube/object"
)

// Wanted is what a prune must leave.
type Wanted struct {
	IDs sets.Set[object.ID]
	// UIDs are those of the wanted children. One object can be served under two groups, and so have two IDs.
	UIDs sets.Set[types.UID]
	// Ready says that all of them are ready.
	Ready bool
	// Spares, if set, says which unwanted children have to stay for now.
	Spares func(*unstructured.Unstructured) bool
}

// Prune removes the children that are not wanted. It returns nil and an error if it cannot tell which they are.
func (i *Inventory) Prune(ctx context.Context, wanted Wanted) (*Result, error) {
	leftovers, err := i.find(ctx, wanted.IDs)
	if err != nil {
		return nil, err
	}

	result := &Result{}
	var errs []error
	for _, obj := range leftovers {
		ref := object.RefTo(obj)
		if wanted.Spares != nil && wanted.Spares(obj) {
			result.Remaining = append(result.Remaining, ref)
			continue
		}
		if wanted.UIDs.Has(obj.GetUID()) {
			continue
		}
		removal := i.removalOf(obj)
		switch {
		case obj.GetDeletionTimestamp() != nil:
			result.Leaving = append(result.Leaving, ref)
			result.Terminating = append(result.Terminating, obj)
			if removal.deletes() {
				result.Pruned = append(result.Pruned, obj)
			}
		case removal == Retained:
			result.Remaining = append(result.Remaining, ref)
			errs = append(errs, i.change(ctx, obj, obj.DeepCopy(), i.Owner.Unsign))
		case removal == Kept:
			errs = append(errs, i.keep(ctx, obj, result))
		case removal == Released:
			errs = append(errs, i.release(ctx, obj, result))
		case removal == DeletedWhenReady && !wanted.Ready, holdsWanted(obj, wanted.IDs):
			result.Remaining = append(result.Remaining, ref)
		default:
			errs = append(errs, i.delete(ctx, obj, result))
		}
	}
	return result, outcome.Join(errs...)
}

// holdsWanted reports whether deleting obj would take a wanted child with it.
func holdsWanted(obj *unstructured.Unstructured, wanted sets.Set[object.ID]) bool {
	kind, isCRD := object.DefinedBy(obj)
	isNamespace := obj.GroupVersionKind().GroupKind() == object.Namespace
	return (isCRD || isNamespace) && slices.ContainsFunc(wanted.UnsortedList(), func(id object.ID) bool {
		return isCRD && id.GroupKind() == kind || isNamespace && id.Namespace == obj.GetName()
	})
}
