package inventory

import (
	"context"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/phaseline/phaseline/internal/engine/outcome"
)

// Reclaim puts back the owner references that a restore from a backup has removed, and renews those of an earlier
// version. It needs no render, so it also serves a workload that is stuck.
func (i *Inventory) Reclaim(ctx context.Context) error {
	var errs []error
	for _, gvk := range i.Kinds {
		// A kind that cannot be read fails the step that needs it.
		children, _ := i.labelled(ctx, gvk)
		for _, obj := range children {
			switch {
			case obj.GetDeletionTimestamp() != nil:
			case i.Owner.CanReclaim(obj):
				reclaimed := obj.DeepCopy()
				errs = append(errs, i.change(ctx, obj, reclaimed, func(metav1.Object) { i.Owner.Reclaim(reclaimed) }))
			case i.Owner.HasOldReference(obj):
				errs = append(errs, i.change(ctx, obj, obj.DeepCopy(), i.Owner.RenewReference))
			}
		}
	}
	return outcome.Join(errs...)
}
