package workload

import (
	"reflect"
	"sync/atomic"
	"time"

	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/phaseline/phaseline/apis/status"
	"github.com/phaseline/phaseline/internal/engine/apply"
	"github.com/phaseline/phaseline/internal/engine/async"
	"github.com/phaseline/phaseline/internal/engine/metrics"
	"github.com/phaseline/phaseline/internal/engine/outcome"
	"github.com/phaseline/phaseline/internal/engine/report"
	"github.com/phaseline/phaseline/internal/engine/rollout"
	"github.com/phaseline/phaseline/internal/kube/cluster"
	"github.com/phaseline/phaseline/internal/kube/object"
)

// memory is what the process keeps for one name between passes. Nothing in it is needed after a restart.
type memory struct {
	tracker *cluster.Tracker

	// These are shared with the watch.
	sentStatus  atomic.Uint64
	sentFailure atomic.Uint64
	orphaned    atomic.Pointer[types.UID]

	// The rest belongs to the one worker that has the name. drift is what the metrics show.
	drift report.Drift
	// values outlive a lifetime, since they have to be deleted after it.
	values *valueStore
	// paused is set while children may be paused with the workload. They too have to be resumed after a lifetime.
	paused *childWorkloads
	*lifetime
}

// lifetime is reset when the object is recreated with a new UID.
type lifetime struct {
	uid        types.UID
	history    apply.History
	clock      clock
	stall      stall
	calls      *async.Calls
	remembered map[reflect.Type]any
	kept       *keptChildren
	renders    rollout.History
	// hasJoinedRollouts is set once the Coordinator knows what turn the workload has had, if any.
	hasJoinedRollouts bool
	// wasPlain is that of the values.Keeper, while there is none.
	wasPlain bool
	// reclaimed is set once no restored child is to be expected.
	reclaimed bool
	// hasResumed is set once no child is paused with the workload.
	hasResumed bool
	// shown is what the gauges have of the workload.
	shown metrics.Workload

	// record and children outlive a status that cannot store them.
	record   status.Record
	children []report.Child

	// reported is the outcome that the status shows. rewordAt is when a newer wording of it is due.
	reported outcome.Outcome
	rewordAt time.Time

	// jobs are the Jobs with a time to live, as far as they are known.
	jobs []object.Ref
	// isHeldByOthers is set for a deleted workload that only others hold. deletionWarning is the last one given.
	isHeldByOthers  bool
	deletionWarning string
}

func (r *Reconciler) memoryOf(key types.NamespacedName) *memory {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.memories[key] == nil {
		r.memories[key] = &memory{tracker: r.Manager.Cluster.NewTracker(func() { r.Requeue(key) }, r.specInputs...)}
	}
	return r.memories[key]
}

func (r *Reconciler) knownMemory(key types.NamespacedName) *memory {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.memories[key]
}

func (r *Reconciler) forget(key types.NamespacedName) {
	r.mu.Lock()
	m := r.memories[key]
	delete(r.memories, key)
	r.mu.Unlock()
	if m != nil {
		m.tracker.Close()
		r.showDrift(key, m, nil)
		metrics.HideWorkload(r.Kind.Name, metricName(key))
	}
	r.Manager.Rollouts.Forget(r.RolloutKey(key))
	r.reruns.Forget(reconcile.Request{NamespacedName: key})
	for _, onGone := range r.Kind.OnGone {
		onGone(key)
	}
}
