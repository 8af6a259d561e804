// Package inventory finds the children that a workload has, and removes those that it should not.
//
// Children are found by their owner label, so no list has to be written before they are created. Its invariants:
//
//   - A label alone proves nothing: a child also needs our field manager or an owner reference.
//   - An object that is borrowed, orphaned, or also somebody else's is released, never deleted.
//   - Data is kept unless its author has asked for deletion, and so is a Namespace or CRD that holds a wanted child.
//   - Nothing is pruned unless every kind could be read, and every write is conditional on the state that was read.
package inventory

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/phaseline/phaseline/internal/engine/child"
	"github.com/phaseline/phaseline/internal/kube/cluster"
	"github.com/phaseline/phaseline/internal/kube/kubeerr"
	"github.com/phaseline/phaseline/internal/kube/object"
)

// Cluster is what an Inventory needs of a cluster.Tracker.
type Cluster interface {
	AnyVersion(context.Context, schema.GroupVersionKind) (schema.GroupVersionKind, error)
	Labelled(context.Context, schema.GroupVersionKind, string) ([]*unstructured.Unstructured, error)
	AwaitUnlabelled(context.Context, *unstructured.Unstructured) error
	Fetch(context.Context, object.Ref) (*unstructured.Unstructured, error)
	TryCreate(context.Context, *unstructured.Unstructured) error
	Change(
		ctx context.Context, before, after *unstructured.Unstructured, manager string,
	) (*unstructured.Unstructured, error)
	EditShared(context.Context, *unstructured.Unstructured, string, cluster.Edit) (*unstructured.Unstructured, error)
	Delete(context.Context, *unstructured.Unstructured) error
}

// Inventory is the children of one workload.
type Inventory struct {
	Cluster Cluster
	Owner   child.Owner

	// Kinds are the kinds that children may have. Of several versions of one, the first counts.
	Kinds []schema.GroupVersionKind
	// Listed are the children that the status or an earlier pass names, in order. They are looked for
	// even without a label: an earlier operator set none, and anybody can remove one.
	Listed []object.Ref
	// Removal is the workload's choice for an unwanted child.
	Removal func(*unstructured.Unstructured) Removal
}

// Result is what a removal did, also when it failed halfway.
type Result struct {
	Deleted  []*unstructured.Unstructured
	Warnings []string
	// Remaining are the unwanted children that are still to be removed.
	Remaining []object.Ref
	// Kept are those that stay for good.
	Kept []object.Ref
	// NowKept are those of them that used to be deleted.
	NowKept []object.Ref
	// Leaving are those whose deletion is under way.
	Leaving []object.Ref
	// Terminating are those of them that were being deleted already.
	Terminating []*unstructured.Unstructured
	// Pruned are those of Leaving that the workload has deleted, or would have.
	Pruned []*unstructured.Unstructured
}

func (i *Inventory) only(includes func(schema.GroupKind) bool) *Inventory {
	subset := *i
	subset.Kinds = ofKinds(i.Kinds, includes)
	subset.Listed = ofKinds(i.Listed, includes)
	return &subset
}

func ofKinds[T interface{ GroupKind() schema.GroupKind }](all []T, includes func(schema.GroupKind) bool) []T {
	return slices.DeleteFunc(slices.Clone(all), func(item T) bool { return !includes(item.GroupKind()) })
}

// find returns the workload's children, except the wanted ones, in the order of their removal.
func (i *Inventory) find(ctx context.Context, wanted sets.Set[object.ID]) ([]*unstructured.Unstructured, error) {
	found := map[object.ID]*unstructured.Unstructured{}
	kinds := sets.New[schema.GroupKind]()
	for _, gvk := range i.Kinds {
		if kinds.Has(gvk.GroupKind()) {
			continue
		}
		kinds.Insert(gvk.GroupKind())
		labelled, err := i.labelled(ctx, gvk)
		if err != nil {
			return nil, err
		}
		for _, obj := range labelled {
			found[object.RefTo(obj).ID] = obj
		}
	}

	position := make(map[object.ID]int, len(i.Listed))
	for n, ref := range i.Listed {
		position[ref.ID] = n
		if found[ref.ID] == nil && !wanted.Has(ref.ID) {
			obj, err := i.fetch(ctx, ref)
			if err != nil {
				return nil, err
			}
			found[ref.ID] = obj
		}
	}

	maps.DeleteFunc(found, func(id object.ID, obj *unstructured.Unstructured) bool {
		return obj == nil || wanted.Has(id) || !i.isChild(obj)
	})
	return slices.SortedFunc(maps.Values(found), func(a, b *unstructured.Unstructured) int {
		return cmp.Or(
			cmp.Compare(child.WaveOf(b), child.WaveOf(a)),
			cmp.Compare(position[object.RefTo(b).ID], position[object.RefTo(a).ID]),
			object.Compare(b, a),
		)
	}), nil
}

func (i *Inventory) isChild(obj *unstructured.Unstructured) bool {
	if i.Owner.Tracks(obj) {
		return i.Owner.Wrote(obj)
	}
	// A reference that claims no control may have been set by anybody.
	return i.Owner.IsReferencedBy(obj) && !i.Owner.HasOtherOwners(obj) && (i.Owner.Controls || i.Owner.HasSigned(obj))
}

// labelled and fetch take a kind that is not served for one without objects.
func (i *Inventory) labelled(ctx context.Context, gvk schema.GroupVersionKind) ([]*unstructured.Unstructured, error) {
	gvk, err := i.Cluster.AnyVersion(ctx, gvk)
	if err != nil {
		return nil, kubeerr.IgnoreNotServed(err)
	}
	children, err := i.Cluster.Labelled(ctx, gvk, i.Owner.Label)
	return children, kubeerr.IgnoreNotServed(err)
}

func (i *Inventory) fetch(ctx context.Context, ref object.Ref) (*unstructured.Unstructured, error) {
	gvk, err := i.Cluster.AnyVersion(ctx, ref.GVK())
	if err != nil {
		return nil, kubeerr.IgnoreNotServed(err)
	}
	obj, err := i.Cluster.Fetch(ctx, object.NewRef(gvk, ref.Key()))
	return obj, kubeerr.IgnoreNotServed(err)
}
