package workload

import (
	"context"
	"fmt"
	"slices"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/phaseline/phaseline/internal/engine/child"
	"github.com/phaseline/phaseline/internal/kube/cluster"
	"github.com/phaseline/phaseline/internal/kube/object"
)

func selectionOf(operator child.Operator, shard *child.Shard) cluster.Selection {
	selection := cluster.Selection{Owners: ownersOf}
	label := operator.ChildLabel()
	if shard != nil {
		selection.Workloads, label = shard.Selector, shard.Label()
	}
	selection.Children = labels.Set{label: "true"}.AsSelectorPreValidated()
	selection.Others, _ = labels.Parse(label + "!=true") // The label is one of ours.
	return selection
}

// ownersOf also indexes a source's Job under the parent, which follows it while the sources are suspended.
// A child that is a workload is indexed once more, for a pause to find it.
func ownersOf(obj client.Object) []string {
	owners := child.OwnerLabels(obj)
	isJob := object.RefTo(obj).GroupKind() == object.Job
	if !isJob && !child.IsWorkload(obj) {
		return owners
	}
	withParents := slices.Compact(slices.Sorted(slices.Values(slices.Concat(owners, child.WorkloadLabels(obj)))))
	if isJob {
		return withParents
	}
	for _, label := range withParents {
		owners = append(owners, workloadsUnder(label))
	}
	return owners
}

// Shard returns that of the process, or nil.
func (p *Pass) Shard() *child.Shard { return p.reconciler.Manager.Shard }

// EnterShard brings the children of a workload that has come from elsewhere into this process's cache, which holds
// only those with the shard's label. Otherwise one that is no longer rendered would never be found.
// It looks among the objects that have the given label.
func (p *Pass) EnterShard(ctx context.Context, label string) error {
	shard := p.Shard()
	if p.Record.Shard == shard.String() || p.Paused() {
		return nil
	}
	if shard != nil && p.Current.Object["status"] != nil {
		for _, gvk := range p.Inventory().Kinds {
			switch err := p.labelChildren(ctx, gvk, label); {
			case apierrors.IsForbidden(err):
				// The children may be another account's to write.
				p.Notice(fmt.Sprintf("children that are no longer rendered stay unknown to this shard: %v", err))
			case err != nil && !cluster.IsNotServed(err):
				return err
			}
		}
	}
	p.Record.Shard = shard.String()
	return nil
}

func (p *Pass) labelChildren(ctx context.Context, gvk schema.GroupVersionKind, label string) error {
	gvk, err := p.Cluster.AnyVersion(ctx, gvk)
	if err != nil {
		return err
	}
	children, err := p.Cluster.List(ctx, gvk, client.HasLabels{label})
	if err != nil {
		return err
	}
	for _, obj := range children {
		if p.Cluster.HasChildLabel(obj) || !slices.Contains(child.WorkloadLabels(obj), p.Owner.Label) {
			continue
		}
		labelled := obj.DeepCopy()
		p.Owner.LabelForShard(labelled)
		if _, err := p.Cluster.Change(ctx, obj, labelled, p.Owner.FieldManager); err != nil {
			return err
		}
	}
	return nil
}
