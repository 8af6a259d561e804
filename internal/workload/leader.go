package workload

import (
	"context"
	"maps"
	"slices"
	"time"

	"sigs.k8s.io/controller-runtime/pkg/reconcile"
)

// endpointRetry cuts the back-off short after a 404 for a served kind. No watch tells when that is over.
const endpointRetry = 10 * time.Second

// reconcileAsLeader is Reconcile within a term. Between terms it does nothing: the next one queues every workload.
func (r *Reconciler) reconcileAsLeader(ctx context.Context, req reconcile.Request) (reconcile.Result, error) {
	var result reconcile.Result
	var err error
	began := time.Now()
	r.Manager.Leadership.Do(ctx, func(ctx context.Context) { result, err = r.Reconcile(ctx, req) })
	if err != nil && r.Manager.Cluster.LackedEndpointSince(began) {
		r.Queue.AddAfter(req, endpointRetry)
	}
	return result, err
}

// forgetAll makes the next term start as a restart would, since another process may work on the workloads meanwhile.
// After a shutdown, which has ended ctx, there is no next term.
func (r *Reconciler) forgetAll(ctx context.Context) {
	if ctx.Err() != nil {
		return
	}
	r.Manager.Rollouts.Reset()
	r.mu.Lock()
	keys := slices.Collect(maps.Keys(r.memories))
	r.mu.Unlock()
	for _, key := range keys {
		r.forget(key)
	}
}
