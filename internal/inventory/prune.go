package inventory

import (
	"context"
	"slices"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/phaseline/phaseline/internal/child"
	"github.com/phaseline/phaseline/internal/object"
	"github.com/phaseline/phaseline/internal/outcome"
)

// Wanted is what a prune must leave.
type Wanted struct {
	IDs sets.Set[object.ID]
	// UIDs are those of the wanted children. One object can be served under two groups, and so have two IDs.
	UIDs sets.Set[types.UID]
	// Ready lets children with the policy PruneWhenReady go.
	Ready bool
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
		switch {
		case wanted.UIDs.Has(obj.GetUID()):
		case obj.GetDeletionTimestamp() != nil:
			result.Leaving = append(result.Leaving, ref)
		case i.Fate(obj) == Retained:
			errs = append(errs, i.retain(ctx, obj, result))
		case i.mustOutlive(obj) || i.isInheritedNamespace(obj):
			errs = append(errs, i.release(ctx, obj, result))
		case i.Owner.PolicyOf(obj) == child.PruneWhenReady && !wanted.Ready, houses(obj, wanted.IDs):
			result.Kept = append(result.Kept, ref)
		default:
			errs = append(errs, i.delete(ctx, obj, result))
		}
	}
	return result, outcome.Join(errs...)
}

// isInheritedNamespace reports whether obj is a namespace that an earlier operator left behind.
// That operator never pruned, so people may have come to rely on it.
func (i *Inventory) isInheritedNamespace(obj *unstructured.Unstructured) bool {
	return i.Owner.PolicyOf(obj) == "" && obj.GroupVersionKind().GroupKind() == object.Namespace
}

// houses reports whether deleting obj would take a wanted child with it.
func houses(obj *unstructured.Unstructured, wanted sets.Set[object.ID]) bool {
	kind, isCRD := object.DefinedBy(obj)
	isNamespace := obj.GroupVersionKind().GroupKind() == object.Namespace
	return (isCRD || isNamespace) && slices.ContainsFunc(wanted.UnsortedList(), func(id object.ID) bool {
		return isCRD && id.GroupKind() == kind || isNamespace && id.Namespace == obj.GetName()
	})
}
