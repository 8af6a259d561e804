package workload

import (
	"context"
	"fmt"

	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/phaseline/phaseline/internal/child"
	"github.com/phaseline/phaseline/internal/cluster"
	"github.com/phaseline/phaseline/internal/outcome"
	"github.com/phaseline/phaseline/internal/report"
)

// objects is the usual origin: each object of the kind is a workload, and is reported on in its status.
type objects[T client.Object] struct{ *Reconciler[T] }

func (r objects[T]) open(ctx context.Context, key types.NamespacedName) (*Pass[T], error) {
	stored, err := r.Manager.Cluster.Workload(ctx, r.gvk, key)
	if err != nil && !cluster.IsNotServed(err) {
		return nil, err
	}
	if stored == nil || stored.GetDeletionTimestamp() != nil && !r.holds(stored) {
		return nil, nil
	}
	obj, err := decode[T](stored)
	if err != nil {
		r.warn(stored, outcome.ReasonRenderFailed, err.Error())
		return nil, outcome.Stall(outcome.ReasonRenderFailed, "%v", err)
	}

	pass := r.newPass(ctx, key, obj)
	if pass.adopt(stored, child.NewOwner(r.Kind.Controller, stored)) {
		pass.memory.record, pass.memory.children = report.Recall(obj)
	}
	pass.recall()
	// Our status is no input, so the resource version serves only where there is no generation.
	pass.revision = fmt.Sprint(stored.GetGeneration(), stored.GetLabels(), stored.GetAnnotations())
	if stored.GetGeneration() == 0 {
		pass.revision += stored.GetResourceVersion()
	}
	if impersonator, ok := r.Kind.Workload.(Impersonator[T]); ok {
		return pass, pass.Cluster.ActAs(impersonator.User(obj))
	}
	return pass, pass.Cluster.ActAs("")
}

// close makes the pass's one write to the workload, and its events.
func (r objects[T]) close(ctx context.Context, pass *Pass[T], found report.Report) error {
	r.recordChanges(pass)
	switch {
	case found.Outcome.State == outcome.Superseded:
		return nil
	case found.Outcome.State == outcome.Done && pass.Deleting():
		return pass.RemoveFinalizer(ctx)
	}
	return r.publish(ctx, pass, found)
}
