package workload

import (
	"context"
	"fmt"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/phaseline/phaseline/apis/status"
	"github.com/phaseline/phaseline/internal/engine/child"
	"github.com/phaseline/phaseline/internal/engine/outcome"
	"github.com/phaseline/phaseline/internal/engine/report"
	"github.com/phaseline/phaseline/internal/kube/cluster"
)

// objects is the usual Origin: each object of the kind is a workload, and is reported on.
type objects struct{ *Reconciler }

func (r objects) Open(ctx context.Context, key client.ObjectKey) (*Pass, error) {
	stored, err := r.Manager.Cluster.Workload(ctx, r.gvk, key)
	if err != nil && !cluster.IsNotServed(err) {
		return nil, err
	}
	isGone := stored == nil || stored.GetDeletionTimestamp() != nil && !r.holds(stored)
	if isGone && (stored != nil || r.Manager.Shard == nil) {
		// A workload that a shard no longer sees may only have moved to another.
		r.announceKept(key)
	}
	if isGone || !r.Kind.IsWorkload(stored) {
		if err := r.resumeLeftChildren(ctx, key, stored); err != nil {
			return nil, err
		}
	}
	if isGone && !r.isHeldByOthers(key, stored) || !r.Kind.IsWorkload(stored) {
		r.conflicts.Delete(key)
		return nil, nil
	}
	if r.isLeftToAnother(ctx, stored) {
		return nil, nil
	}
	obj, invalid := r.Kind.decodeLeniently(stored)
	if obj == nil || invalid != nil && r.Kind.IsForeign() {
		r.warnOnce(ctx, stored, outcome.ReasonRenderFailed, invalid.Error())
		return nil, invalid
	}

	pass := r.NewPass(ctx, key)
	owner := r.ownerOf(stored, obj).In(r.Manager.Shard, stored)
	pass.Bind(obj, stored, owner, func() (status.Record, []report.Child) {
		if r.Kind.IsForeign() {
			return r.Kind.annotatedRecord(obj), nil
		}
		return report.Recall(obj)
	})
	pass.OpenValues(ValueOptions{Requests: map[string]string{"workload": obj.GetAnnotations()[RegenerateAnnotation]}})
	pass.StoredJobs = r.Kind.storedJobs(stored, pass.Record)
	pass.LeavesEdits = obj.GetAnnotations()[DriftAnnotation] == "report"
	// Our status is no input, so the resource version serves only where there is no generation.
	pass.Revision = fmt.Sprint(stored.GetGeneration(), stored.GetLabels(), stored.GetAnnotations())
	if stored.GetGeneration() == 0 {
		pass.Revision += stored.GetResourceVersion()
	}
	pass.Content, pass.OwnRevision = pass.Revision, pass.Revision
	pass.Obstacle = invalid
	if isGone {
		pass.Obstacle = pass.awaitOthers(ctx)
	}
	return pass, pass.Cluster.ActAs(r.Kind.ActAs(obj))
}

// decodeLeniently leaves out a spec that the Go type cannot hold, so that the status can still say so.
// The object is nil if even that does not help.
func (k *Kind) decodeLeniently(stored *unstructured.Unstructured) (client.Object, error) {
	obj, err := k.decode(stored)
	if err == nil {
		return obj, nil
	}
	invalid := outcome.Stall(outcome.ReasonRenderFailed, "%v", err)
	bare := stored.DeepCopy()
	delete(bare.Object, "spec")
	if obj, err := k.decode(bare); err == nil {
		return obj, invalid
	}
	return nil, invalid
}

func (r objects) ownerOf(stored *unstructured.Unstructured, obj client.Object) child.Owner {
	if name := r.Kind.OwnerName(obj); name != "" {
		stored = stored.DeepCopy()
		stored.SetName(name)
	}
	return child.NewOwner(r.Kind.Operator, r.Kind.Name, stored)
}

// Close makes the pass's one write to the workload, and its events.
func (r objects) Close(ctx context.Context, pass *Pass) error {
	pass.FollowJobs(ctx)
	found := r.report(ctx, pass)
	r.emitChanges(pass)
	pass.rememberKept()
	pass.warnOfSlowDeletion(found)
	switch {
	case found.Outcome.State == outcome.Superseded:
		return nil
	case found.Outcome.State == outcome.Done && pass.Deleting():
		return pass.RemoveFinalizer(ctx)
	case r.Kind.Report == InEvents, pass.isServedElsewhere():
		r.publishInEvents(ctx, pass, found)
		return nil
	case r.Kind.Report == InMetadata:
		return r.publishInMetadata(ctx, pass, found)
	}
	return r.publishInStatus(ctx, pass, found)
}

// isServedElsewhere reports whether another operator works on the workload. Two would fight over its status.
func (p *Pass) isServedElsewhere() bool {
	for _, result := range p.Synced {
		if result.IsServedElsewhere {
			return true
		}
	}
	return false
}

// report brings the status of the pass's object up to date: the engine's fields first, and then the kind's.
func (r objects) report(ctx context.Context, pass *Pass) report.Report {
	found := pass.Report()
	found.Write(pass.Object, pass.Object)
	if pass.ReportStatus(ctx) != nil {
		found = pass.Report()
		found.Rewrite(pass.Object, pass.Stored())
	}
	return found
}

func (r objects) Preview(ctx context.Context, stored *unstructured.Unstructured, world World) ([]*Rendered, error) {
	obj, err := r.Kind.decodeLeniently(stored)
	// A foreign object is not ours to validate, and a kind's own Preview may have no use for its spec.
	isTolerated := obj != nil && r.Kind.IsForeign() && r.Kind.HasPreview
	if err != nil && !isTolerated {
		return nil, err
	}
	rendered, err := r.Kind.Preview(ctx, obj, r.ownerOf(stored, obj), world)
	return []*Rendered{rendered}, err
}
