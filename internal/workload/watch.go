package workload

import (
	"cmp"
	"context"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/phaseline/phaseline/internal/kube/cluster"
	"github.com/phaseline/phaseline/internal/kube/object"
)

// evenOnStandby is work for the manager's start that does not wait for the lease.
type evenOnStandby func(context.Context)

func (evenOnStandby) NeedLeaderElection() bool { return false }

func (work evenOnStandby) Start(ctx context.Context) error {
	work(ctx)
	return nil
}

// SetUp prepares the cache. The kind and its ChildKinds are watched from the start, so that a standby has them when
// its turn comes. All other watches follow from what passes read.
func (r objects) SetUp() (kind string, err error) {
	r.gvk, err = object.KindOf(r.Kind.NewObject(), r.Manager.GetScheme())
	if err != nil {
		return "", err
	}
	c := r.Manager.Cluster
	if !r.Kind.IsForeign() {
		c.KeepSchema(r.gvk.GroupKind())
	}
	return r.gvk.Kind, r.Manager.Add(evenOnStandby(func(context.Context) {
		// These only have to run: a workload is requeued as their reader.
		ignore := func(_, _ client.Object) {}
		c.Watch(r.gvk, c.Workloads(), ignore)
		for _, gvk := range r.Kind.ChildKinds {
			c.Watch(gvk, cluster.Children, ignore)
		}
	}))
}

// Observe calls changed for the objects of a kind, from when the controller starts.
func (r *Reconciler) Observe(
	gvk schema.GroupVersionKind, changed func(before, after client.Object, latest func() client.Object),
) {
	r.onStart = append(r.onStart, func() {
		r.Manager.Cluster.Watch(gvk, cluster.Inputs, func(before, after client.Object) {
			key := client.ObjectKeyFromObject(cmp.Or(after, before))
			changed(before, after, func() client.Object { return r.Manager.Cluster.Peek(gvk, key) })
		})
	})
}

func (r objects) Start(ctx context.Context) {
	c := r.Manager.Cluster
	c.Watch(r.gvk, c.Workloads(), r.workloadChanged)
	r.Manager.Leadership.OnChange(func() { c.ReplayTo(r.gvk, c.Workloads(), r.workloadChanged) })
	go func() {
		if _, err := c.Resolve(ctx, r.gvk); cluster.IsNotServed(err) && !r.Kind.IsForeign() {
			r.Log.Info("Waiting for the CRD; install it" + r.Manager.howToInstallCRDs())
		}
	}()
}

func (r *Reconciler) workloadChanged(before, after client.Object) {
	key := client.ObjectKeyFromObject(cmp.Or(after, before))
	if r.isElsewhere(key) || !r.Kind.IsWorkload(before) && !r.Kind.IsWorkload(after) {
		return
	}
	if after != nil && isOrphaning(after) {
		// The garbage collector may remove this finalizer before the next pass can see it.
		r.memoryOf(key).orphaned.Store(new(after.GetUID()))
	}
	if !r.isOwnStatusWrite(before, after) && !r.isOwnFailureReport(before, after) {
		r.Requeue(key)
	}
}

func (r *Reconciler) isElsewhere(key client.ObjectKey) bool {
	return r.Kind.Confinable && r.Manager.Namespace != "" && key.Namespace != r.Manager.Namespace
}

// isOwnStatusWrite keeps a status write from requeueing its writer. Somebody else's does, and is corrected.
func (r *Reconciler) isOwnStatusWrite(before, after client.Object) bool {
	current, ok := after.(*unstructured.Unstructured)
	return ok && cluster.OnlyStatusDiffers(before, after) &&
		r.memoryOf(client.ObjectKeyFromObject(after)).sentStatus.Load() == statusDigest(current.Object["status"])
}

// isOwnFailureReport leaves the retry for a foreign object to the back-off.
// Otherwise an error that is worded anew each time would make a loop of writes.
func (r *Reconciler) isOwnFailureReport(before, after client.Object) bool {
	if !r.Kind.IsForeign() || before == nil || after == nil {
		return false
	}
	sent := r.memoryOf(client.ObjectKeyFromObject(after)).sentFailure.Load()
	return metadataDigest(after) == sent && metadataDigest(before) != sent
}
