package phases

import (
	"context"
	"slices"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/phaseline/phaseline/internal/engine/inventory"
	"github.com/phaseline/phaseline/internal/engine/report"
	"github.com/phaseline/phaseline/internal/kube/cluster"
	"github.com/phaseline/phaseline/internal/kube/object"
	"github.com/phaseline/phaseline/internal/workload"
)

// prune removes the children that the render no longer has. ready says that all the others are.
func prune(ctx context.Context, pass *workload.Pass, ready bool) error {
	wanted := inventory.Wanted{IDs: sets.New[object.ID](), UIDs: sets.New[types.UID]()}
	wanted.Ready, wanted.Spares = ready && !pass.IsWithheld, pass.Spares
	for id, result := range pass.Synced {
		wanted.IDs.Insert(id)
		if result.Live != nil {
			wanted.UIDs.Insert(result.Live.GetUID())
		}
	}
	pass.Applier().History.Retain(wanted.IDs)
	if !pass.IsWithheld {
		forgetRuns(pass)
	}

	children := pass.Inventory()
	for _, ref := range pass.Kind.Takeover.Children(pass) {
		if wanted.IDs.Has(ref.ID) {
			continue
		}
		found, err := pass.Cluster.Identity(ctx, ref)
		if err != nil && !cluster.IsNotServed(err) {
			return err
		}
		if found != nil && found.GetDeletionTimestamp() == nil && pass.Owner.IsReferencedBy(found) {
			children.Listed = append(children.Listed, ref)
		}
	}
	result, err := children.Prune(ctx, wanted)
	if result == nil {
		return err
	}
	noteRemoval(pass, result)
	forgetKinds(pass, slices.Concat(result.Remaining, result.Kept, result.Leaving))
	warnOfKept(pass, result.Kept)
	for _, obj := range result.Terminating {
		warning := inventory.Deleting(obj).Message
		if pass.IsOverdue(obj) && !slices.Contains(pass.Record.Warnings, warning) {
			pass.Record.Warnings = append(pass.Record.Warnings, warning)
		}
	}
	pass.Children = slices.DeleteFunc(pass.Children, func(c report.Child) bool { return !wanted.IDs.Has(c.Ref.ID) })
	for _, ref := range slices.Backward(result.Remaining) {
		pass.Children = append(pass.Children, report.Child{Ref: ref, Created: true, Message: report.ChildApplied})
	}
	return err
}

func noteRemoval(pass *workload.Pass, result *inventory.Result) {
	for _, obj := range result.Deleted {
		pass.RemovedChild(obj)
	}
	for _, ref := range result.NowKept {
		noteNowKept(pass, ref)
	}
	pass.Kept, pass.Leaving = result.Kept, result.Leaving
	// A pass may prune twice.
	pass.Pruned = append(pass.Pruned, result.Pruned...)
	slices.SortStableFunc(pass.Pruned, object.Compare)
	isSame := func(a, b *unstructured.Unstructured) bool { return a.GetUID() == b.GetUID() }
	pass.Pruned = slices.CompactFunc(pass.Pruned, isSame)
	pass.Notice(result.Warnings...)
}
