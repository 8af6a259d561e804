package workload

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/go-logr/logr"
	"k8s.io/client-go/util/workqueue"
	"k8s.io/klog/v2"
	"sigs.k8s.io/controller-runtime/pkg/controller"
	"sigs.k8s.io/controller-runtime/pkg/controller/priorityqueue"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
	"sigs.k8s.io/controller-runtime/pkg/source"

	"github.com/phaseline/phaseline/internal/engine/async"
)

// The back-off after a failure, and after a pass that was superseded.
const (
	firstRetry = 250 * time.Millisecond
	firstRerun = 10 * time.Millisecond
	lastRetry  = 5 * time.Minute
	lastRerun  = 10 * time.Second
)

const usualResync = 10 * time.Hour

func (r *Reconciler) resync() time.Duration {
	return cmp.Or(r.Manager.Resync, r.Kind.Resync, usualResync)
}

// Check returns what is wrong with the kind's options.
func (r *Reconciler) Check() error { return r.named(r.invalid) }

// SetupWithManager starts the controller with the manager.
func (r *Reconciler) SetupWithManager(mgr manager.Manager) error {
	return r.named(r.setUp(mgr))
}

func (r *Reconciler) named(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("set up controller %q: %w", r.Kind.Name, err)
}

func (r *Reconciler) setUp(host manager.Manager) error {
	if r.invalid != nil {
		return r.invalid
	}
	mgr, err := ManagerFor(host)
	if err != nil {
		return err
	}
	if _, isTaken := mgr.names.LoadOrStore(r.Kind.Name, true); isTaken {
		return errors.New("another kind has that Name")
	}
	r.Manager = mgr
	r.Kind.Operator = mgr.Operator
	kind, err := r.Origin.SetUp()
	if err != nil {
		return err
	}
	r.Recorder = mgr.GetEventRecorder(kind + "-Controller")
	r.Log = mgr.GetLogger().WithValues("controller", r.Kind.Name, "kind", kind)
	r.callers = async.NewPool(mgr.Leadership, mgr.Simulation != nil)
	r.tuneCache()
	r.joinRollouts()

	options := controller.Options{
		Reconciler:              reconcile.Func(r.reconcileAsLeader),
		MaxConcurrentReconciles: cmp.Or(r.Kind.Workers, mgr.Workers),
		RateLimiter:             newBackOff(firstRetry, lastRetry),
		UsePriorityQueue:        new(true),
		LogConstructor:          r.loggerFor,
	}
	if mgr.Simulation != nil {
		r.simulate(&options)
	}
	r.Controller, err = controller.New(r.Kind.Name, mgr, options)
	if err != nil {
		return err
	}
	return r.Controller.Watch(source.Func(r.start))
}

func newBackOff(first, last time.Duration) workqueue.TypedRateLimiter[reconcile.Request] {
	return workqueue.NewTypedItemExponentialFailureRateLimiter[reconcile.Request](first, last)
}

func (r *Reconciler) tuneCache() {
	for _, input := range r.Kind.Inputs {
		if input.IgnoreStatus {
			r.specInputs = append(r.specInputs, input.Kind.GroupKind())
		}
		if input.OnlyByCRD {
			r.Manager.Cluster.ExpectCRD(input.Kind)
		}
		if input.SpecManagers {
			r.Manager.Cluster.KeepSpecWriters(input.Kind.GroupKind())
		}
	}
}

func (r *Reconciler) start(ctx context.Context, queue workqueue.TypedRateLimitingInterface[reconcile.Request]) error {
	r.Queue, _ = queue.(priorityqueue.PriorityQueue[reconcile.Request])
	r.started.Store(&ctx)
	context.AfterFunc(ctx, r.Manager.Rollouts.Stop)
	r.Manager.Leadership.OnEnd(func() { r.forgetAll(ctx) })
	for _, observe := range r.onStart {
		observe()
	}
	r.Origin.Start(ctx)
	return nil
}

func (r *Reconciler) loggerFor(req *reconcile.Request) logr.Logger {
	if req == nil {
		return r.Log
	}
	return r.Log.WithValues("name", klog.KRef(req.Namespace, req.Name).String())
}
