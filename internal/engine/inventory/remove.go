package inventory

import (
	"context"
	"fmt"

	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/phaseline/phaseline/internal/engine/child"
	"github.com/phaseline/phaseline/internal/engine/ownership"
	"github.com/phaseline/phaseline/internal/kube/object"
)

func (i *Inventory) delete(ctx context.Context, obj *unstructured.Unstructured, result *Result) error {
	if err := i.Cluster.Delete(ctx, obj); err != nil {
		result.Remaining = append(result.Remaining, object.RefTo(obj))
		return err
	}
	result.Deleted = append(result.Deleted, obj)
	result.Pruned = append(result.Pruned, obj)
	result.Leaving = append(result.Leaving, object.RefTo(obj))
	return nil
}

// change edits changed, a copy of obj, and patches any difference in their metadata.
func (i *Inventory) change(
	ctx context.Context, obj, changed *unstructured.Unstructured, edit func(metav1.Object),
) error {
	edit(changed)
	if equality.Semantic.DeepEqual(obj.Object["metadata"], changed.Object["metadata"]) {
		return nil
	}
	_, err := i.Cluster.Change(ctx, obj, changed, i.Owner.FieldManager)
	return err
}

func (i *Inventory) release(ctx context.Context, obj *unstructured.Unstructured, result *Result) error {
	ref := object.RefTo(obj)
	err := i.unmark(ctx, obj)
	if err != nil {
		result.Remaining = append(result.Remaining, ref)
		return err
	}
	if !i.Owner.Tracks(obj) {
		result.Warnings = append(result.Warnings,
			ref.String()+" was left by an earlier operator: it loses its owner reference and is not deleted")
	}
	return nil
}

func (i *Inventory) unmark(ctx context.Context, obj *unstructured.Unstructured) error {
	owner, policy := i.Owner, i.Owner.PolicyOf(obj)
	if policy.Shared && owner.HasOtherOwners(obj) {
		_, err := i.Cluster.EditShared(ctx, obj, owner.FieldManager, func(now *unstructured.Unstructured) bool {
			// The last owner has to stay, and decide whether the child goes.
			if now.GetUID() != obj.GetUID() || !owner.HasOtherOwners(now) {
				return false
			}
			needsNewWriter := owner.HasSigned(now)
			owner.Unmark(now)
			return needsNewWriter
		})
		return err
	}

	released := obj.DeepCopy()
	if policy.Origin == child.Borrowed {
		if err := i.dropOurMetadata(released); err != nil {
			return err
		}
	}
	return i.change(ctx, obj, released, owner.Unmark)
}

// dropOurMetadata removes the labels and annotations that nobody but us has set.
func (i *Inventory) dropOurMetadata(obj *unstructured.Unstructured) error {
	fields, err := ownership.Of(obj, i.Owner.FieldManager)
	if err != nil {
		return fmt.Errorf("release %s: %w", object.RefTo(obj), err)
	}
	sections := map[string]map[string]string{"labels": obj.GetLabels(), "annotations": obj.GetAnnotations()}
	for section, pairs := range sections {
		for key := range pairs {
			if fields.OnlyOurs(ownership.Path("metadata", section, key)) {
				unstructured.RemoveNestedField(obj.Object, "metadata", section, key)
			}
		}
	}
	return nil
}
