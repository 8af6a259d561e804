package workload

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"github.com/go-logr/logr"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/tools/events"
	"k8s.io/client-go/util/workqueue"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller"
	"sigs.k8s.io/controller-runtime/pkg/controller/priorityqueue"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/phaseline/phaseline/internal/engine/async"
	"github.com/phaseline/phaseline/internal/engine/outcome"
	"github.com/phaseline/phaseline/internal/kube/crdschema"
)

// concludeTimeout is apart from the time limit of the steps, so that running into that can be reported.
const concludeTimeout = 30 * time.Second

// Pipeline runs the steps of one pass, and sets its Progress. phases.Registry is the implementation.
type Pipeline interface {
	Run(ctx context.Context, pass *Pass)
	// Names lists the steps of a workload that stays, or of one that is being deleted.
	Names(deleting bool) []string
}

// Progress says how far a pass has come.
type Progress struct {
	// Steps names the steps in order. Step is the one that ended with Err, or "" if all are done.
	Steps []string
	Step  string
	Err   error
}

// Origin is where workloads come from, and where the reports on them go. A fan-out replaces or wraps it.
type Origin interface {
	// SetUp returns the kind's name for logs and events. Start follows when the controller starts.
	SetUp() (kind string, err error)
	Start(ctx context.Context)
	// Open returns nil if the workload is gone.
	Open(ctx context.Context, key client.ObjectKey) (*Pass, error)
	Close(ctx context.Context, pass *Pass) error
	// Preview renders a workload without a cluster.
	Preview(ctx context.Context, workload *unstructured.Unstructured, world World) ([]*Rendered, error)
}

// Reconciler is the reconcile loop of every kind.
type Reconciler struct {
	Kind     Kind
	Pipeline Pipeline
	Origin   Origin

	// SetupWithManager sets these, and Queue once the controller starts.
	Manager    *Manager
	Controller controller.Controller
	Recorder   events.EventRecorder
	Log        logr.Logger
	Queue      priorityqueue.PriorityQueue[reconcile.Request]

	// invalid is what is wrong with the kind's options.
	invalid    error
	gvk        schema.GroupVersionKind
	specInputs []schema.GroupKind
	onStart    []func()
	callers    *async.Pool
	reruns     workqueue.TypedRateLimiter[reconcile.Request]
	schemas    crdschema.Cache
	pastEvents pastEvents
	// started has the controller's context, once Queue is set.
	started atomic.Pointer[context.Context]
	// These are done once in the life of the process.
	staleCRD, valuesSwept sync.Once
	// conflicts has a conflict for each workload that is left to another process.
	conflicts sync.Map

	mu       sync.Mutex
	memories map[client.ObjectKey]*memory
}

// NewReconciler returns the Reconciler of a kind. If invalid is set, setting it up fails with that.
func NewReconciler(kind Kind, pipeline Pipeline, invalid error) *Reconciler {
	r := &Reconciler{
		Kind: kind, Pipeline: pipeline, invalid: invalid,
		reruns:   newBackOff(firstRerun, lastRerun),
		memories: map[client.ObjectKey]*memory{},
	}
	r.Origin = objects{r}
	return r
}

// Requeue brings a pass over a workload.
func (r *Reconciler) Requeue(key client.ObjectKey) {
	r.Queue.Add(reconcile.Request{NamespacedName: key})
}

// Reconcile is one pass over one workload.
func (r *Reconciler) Reconcile(ctx context.Context, req reconcile.Request) (reconcile.Result, error) {
	pass, err := r.Origin.Open(ctx, req.NamespacedName)
	if err != nil {
		if !outcome.Of(err).IsInterim() {
			r.Manager.Rollouts.Skip(r.RolloutKey(req.NamespacedName))
		}
		return r.schedule(ctx, req, outcome.Of(err))
	}
	if pass == nil {
		r.releaseValues(ctx, req.NamespacedName)
		r.forget(req.NamespacedName)
		return reconcile.Result{}, nil
	}

	// The API server's warnings reach the log through the context.
	ctx = logr.NewContext(pass.withAuthor(ctx), pass.Log)
	r.run(ctx, pass)
	end := r.conclude(ctx, pass)

	if pass.Owner.UID == "" {
		r.releaseValues(ctx, req.NamespacedName)
	}
	if pass.IsLast {
		r.forget(req.NamespacedName)
		return reconcile.Result{}, nil
	}
	if !pass.requeueAt.IsZero() {
		// The queue keeps the earliest of a name's times, so this also cuts a back-off short.
		r.Queue.AddAfter(req, time.Until(pass.requeueAt))
	}
	return r.schedule(ctx, req, end)
}

// run takes the pass through the pipeline, within the time limit.
func (r *Reconciler) run(ctx context.Context, pass *Pass) {
	if pass.Obstacle != nil {
		pass.Progress.Err = pass.Obstacle
		return
	}
	ctx, cancel := context.WithTimeout(ctx, r.Manager.PassTimeout)
	defer cancel()
	pass.Progress.Err = pass.EnterShard(ctx, pass.Owner.Label)
	if pass.Progress.Err == nil {
		r.Pipeline.Run(ctx, pass)
	}
	if pass.Progress.Err != nil && errors.Is(ctx.Err(), context.DeadlineExceeded) {
		// The errors of an interrupted pass differ with the point that it reached.
		pass.Progress.Err = fmt.Errorf("the pass took longer than its limit of %s", r.Manager.PassTimeout)
	}
}

// conclude reports on the pass, drops the watches and calls that it has not used, and returns how it ended.
func (r *Reconciler) conclude(ctx context.Context, pass *Pass) outcome.Outcome {
	ctx, cancel := context.WithTimeout(ctx, concludeTimeout)
	defer cancel()
	pass.concludeRollouts(ctx)
	if err := pass.passPauseOn(ctx); err != nil {
		pass.Progress.Err = outcome.Join(pass.Progress.Err, err)
	}
	err := r.Origin.Close(ctx, pass)
	end := outcome.Of(outcome.Join(pass.Outcome(), err))
	r.showState(pass, end)
	pass.closeValues()
	if pass.InPlan() {
		pass.simulation.note(pass, end)
	}
	if end.State != outcome.Superseded {
		pass.Cluster.Sweep()
		pass.calls.Sweep()
	}
	pass.Log.V(1).Info("Pass finished", "resourceVersion", pass.version, "outcome", end.State, "message", end.Message,
		"statusPending", !pass.memory.rewordAt.IsZero())
	return end
}

// schedule says when the next pass comes if nothing requeues the workload sooner.
func (r *Reconciler) schedule(
	ctx context.Context, req reconcile.Request, end outcome.Outcome,
) (reconcile.Result, error) {
	if end.State == outcome.Superseded {
		return reconcile.Result{RequeueAfter: cmp.Or(end.RequeueAfter, r.reruns.When(req))}, nil
	}
	r.reruns.Forget(req)
	switch {
	case ctx.Err() != nil:
		return reconcile.Result{}, nil //nolint:nilerr // A shutdown is no failure of the workload.
	case end.State == outcome.Failed:
		return reconcile.Result{}, end
	case end.RequeueAfter > 0:
		return reconcile.Result{RequeueAfter: min(end.RequeueAfter, r.resync())}, nil
	}
	return reconcile.Result{RequeueAfter: r.resync(), Priority: new(handler.LowPriority)}, nil
}
