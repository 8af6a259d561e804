package workload

import (
	"cmp"
	"context"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/phaseline/phaseline/internal/cluster"
)

// start starts the only watches that are written down. All others follow from what passes read.
func (r objects[T]) start(ctx context.Context) {
	r.Manager.Cluster.Watch(r.gvk, cluster.Inputs, r.workloadChanged)
	for _, gvk := range r.Kind.ChildKinds {
		// The view only has to run: the workloads that read it are woken as its readers.
		r.Manager.Cluster.Watch(gvk, cluster.Children, func(_, _ client.Object) {})
	}
	go func() {
		if _, err := r.Manager.Cluster.Resolve(ctx, r.gvk); cluster.IsNotServed(err) && !r.Kind.Guest {
			r.Log.Info("Waiting for the CRD; install it with: phaseline crds | kubectl apply --server-side -f -")
		}
	}()
}

func (r *Reconciler[T]) workloadChanged(before, after client.Object) {
	key := client.ObjectKeyFromObject(cmp.Or(after, before))
	if r.Namespace != "" && key.Namespace != r.Namespace || !r.Selects(before) && !r.Selects(after) {
		return
	}
	if after != nil && isOrphaning(after) {
		// The garbage collector may remove this finalizer before the next pass can see it.
		r.memoryOf(key).orphaned.Store(new(after.GetUID()))
	}
	if !r.isOwnStatusWrite(before, after) && !r.isOwnFailureReport(before, after) {
		r.queue.Add(reconcile.Request{NamespacedName: key})
	}
}

// isOwnStatusWrite keeps a status write from waking its writer. Somebody else's does, and is corrected.
func (r *Reconciler[T]) isOwnStatusWrite(before, after client.Object) bool {
	current, ok := after.(*unstructured.Unstructured)
	return ok && cluster.OnlyStatusDiffers(before, after) &&
		r.memoryOf(client.ObjectKeyFromObject(after)).sentStatus.Load() == statusDigest(current.Object["status"])
}

// isOwnFailureReport leaves a guest's retry to the back-off. An error that is worded anew each time would be a loop.
func (r *Reconciler[T]) isOwnFailureReport(before, after client.Object) bool {
	if !r.Kind.Guest || before == nil || after == nil {
		return false
	}
	sent := r.memoryOf(client.ObjectKeyFromObject(after)).sentFailure.Load()
	return metadataDigest(after) == sent && metadataDigest(before) != sent
}
