package templates

import (
	"slices"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/phaseline/phaseline/internal/child"
	"github.com/phaseline/phaseline/internal/inventory"
	"github.com/phaseline/phaseline/internal/object"
	"github.com/phaseline/phaseline/internal/workload"
)

// Dispose decides what becomes of a child that its source no longer renders.
func (sourceBehaviour) Dispose(pass *sourcePass, unwanted *unstructured.Unstructured) inventory.Fate {
	src, ref, policy := pass.Object, object.RefTo(unwanted), pass.Owner.PolicyOf(unwanted)
	isCopy := src.Plan.copyTo != nil && ref.GroupKind() == pass.Owner.GroupKind() && ref.Name == src.GetName()
	switch {
	case src.Standing == workload.Unselected && !isCopy:
		return inventory.Retained
	case src.Plan.prunes(ref.GroupKind(), policy), policy == child.Unowned && src.Standing != workload.Unselected:
		return inventory.ByPolicy
	case src.Standing == workload.Gone && !pass.Owner.IsReferencedBy(unwanted):
		return inventory.Released
	}
	return inventory.Retained
}

func (p *plan) prunes(kind schema.GroupKind, policy child.Policy) bool {
	switch {
	case slices.Contains(object.Irreplaceable, kind) || policy == child.Unowned:
		return false
	case p.spec.Prune == nil:
		return policy == child.Shared
	}
	return *p.spec.Prune
}
