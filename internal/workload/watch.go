package workload

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/client-go/util/workqueue"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/phaseline/phaseline/internal/cluster"
)

// startWatches starts the only watches that are written down. All others follow from what passes read.
func (r *Reconciler[T]) startWatches(ctx context.Context, queue workqueue.TypedRateLimitingInterface[reconcile.Request]) error { //nolint:unparam // It is a source.Func.
	r.queue = queue
	r.Manager.Cluster.Watch(r.gvk, cluster.Inputs, r.workloadChanged)
	for _, gvk := range r.Kind.ChildKinds {
		// The view only has to run: the workloads that read it are woken as its readers.
		r.Manager.Cluster.Watch(gvk, cluster.Children, func(_, _ client.Object) {})
	}
	go func() {
		if _, err := r.Manager.Cluster.Resolve(ctx, r.gvk); cluster.IsNotServed(err) {
			r.Log.Info("Waiting for the CRD; install it with: phaseline crds | kubectl apply --server-side -f -")
		}
	}()
	return nil
}

func (r *Reconciler[T]) workloadChanged(before, after client.Object) {
	key := client.ObjectKeyFromObject(cmp.Or(after, before))
	if r.Namespace != "" && key.Namespace != r.Namespace {
		return
	}
	if after != nil && isOrphaning(after) {
		// The garbage collector may remove this finalizer before the next pass can see it.
		r.memoryOf(key).orphaned.Store(new(after.GetUID()))
	}
	if before == nil || after == nil || !r.isOwnStatusWrite(before, after) {
		r.queue.Add(reconcile.Request{NamespacedName: key})
	}
}

// isOwnStatusWrite keeps a status write from waking its writer. Somebody else's does, and is corrected.
func (r *Reconciler[T]) isOwnStatusWrite(before, after client.Object) bool {
	current, ok := after.(*unstructured.Unstructured)
	return ok && after.GetGeneration() != 0 &&
		before.GetUID() == after.GetUID() &&
		before.GetGeneration() == after.GetGeneration() &&
		before.GetDeletionTimestamp().Equal(after.GetDeletionTimestamp()) &&
		maps.Equal(before.GetLabels(), after.GetLabels()) &&
		maps.Equal(before.GetAnnotations(), after.GetAnnotations()) &&
		slices.Equal(before.GetFinalizers(), after.GetFinalizers()) &&
		r.memoryOf(client.ObjectKeyFromObject(after)).sentStatus.Load() == statusDigest(current.Object["status"])
}
