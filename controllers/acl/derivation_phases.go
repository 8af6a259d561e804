package acl

import (
	"context"

	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/phaseline/phaseline/internal/apply"
	"github.com/phaseline/phaseline/internal/object"
	"github.com/phaseline/phaseline/internal/phases"
	"github.com/phaseline/phaseline/internal/workload"
)

// derivingKind returns the Kind of a controller that derives ACLs from objects that are not its own.
func derivingKind[T client.Object](controller string, behaviour workload.Workload[T], workers int) workload.Kind[T] {
	return workload.Kind[T]{
		Controller: controller, Workload: behaviour, Guest: true, Workers: workers,
		ChildKinds: []schema.GroupVersionKind{aclKind}, SpecInputs: []schema.GroupKind{aclKind.GroupKind()},
	}
}

// derivingPhases returns the pipeline of such a controller. Whether the ACL is ready is its own business.
func derivingPhases[T client.Object]() *phases.Registry[T] {
	registry := onlyCreateResources[T]()
	registry.InsertBefore(phases.CreateResources, phases.Step[T]{Name: stepWithdraw, Run: withdraw[T]})
	return registry
}

const stepWithdraw = "withdraw"

// withdraw deletes an ACL that has no destination left. Pruning would miss one that an earlier operator made.
func withdraw[T client.Object](ctx context.Context, pass *workload.Pass[T]) error {
	if err := pass.Render(ctx); err != nil {
		return err
	}
	found, _ := pass.Facts.(obsolete)
	if found.acl == nil || found.acl.DeletionTimestamp != nil {
		return nil
	}
	ref := object.NewRef(aclKind, client.ObjectKeyFromObject(found.acl))
	if err := pass.Cluster.DeleteAs(ctx, ref, found.acl); err != nil {
		return err
	}
	pass.Changed(apply.Deleted, object.Blank(ref))
	return nil
}
