// Command stock runs the registry and the phases of operator-builder-tools, wired as operator-builder wires them.
package main

import (
	"context"
	"slices"
	"sync"
	"time"

	"github.com/go-logr/logr"
	"github.com/nukleros/operator-builder-tools/pkg/controller/phases"
	"github.com/nukleros/operator-builder-tools/pkg/controller/predicates"
	"github.com/nukleros/operator-builder-tools/pkg/controller/workload"
	"k8s.io/client-go/tools/events"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller"

	"github.com/phaseline/phaseline/bench/bundle"
	"github.com/phaseline/phaseline/bench/contestants/internal/peer"
)

func main() {
	peer.Run(func(mgr ctrl.Manager, builder *ctrl.Builder) (err error) {
		r := &reconciler{Client: mgr.GetClient(), manager: mgr, recorder: mgr.GetEventRecorder("stock")}
		later := phases.WithCustomRequeueResult(ctrl.Result{RequeueAfter: 5 * time.Second})
		for _, event := range []phases.LifecycleEvent{phases.CreateEvent, phases.UpdateEvent} {
			r.phases.Register("Dependency", phases.DependencyPhase, event, later)
			r.phases.Register("Create-Resources", phases.CreateResourcesPhase, event)
			r.phases.Register("Check-Ready", phases.CheckReadyPhase, event, later)
			r.phases.Register("Complete", phases.CompletePhase, event)
		}
		r.controller, err = builder.For(&bundle.Bundle{}).WithEventFilter(predicates.WorkloadPredicates()).Build(r)
		return err
	})
}

type reconciler struct {
	client.Client
	manager    ctrl.Manager
	controller controller.Controller
	recorder   events.EventRecorder
	phases     phases.Registry

	mu      sync.Mutex
	watches []client.Object
}

func (r *reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	request := &workload.Request{Context: ctx, Workload: &bundle.Bundle{}, Log: ctrl.LoggerFrom(ctx)}
	if err := r.Get(ctx, req.NamespacedName, request.Workload); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if err := phases.RegisterDeleteHooks(r, request); err != nil {
		return ctrl.Result{}, err
	}
	return r.phases.HandleExecution(r, request)
}

func (*reconciler) GetResources(req *workload.Request) (resources []client.Object, err error) {
	b, _ := req.Workload.(*bundle.Bundle)
	children, err := b.Unstructured()
	for _, child := range children {
		resources = append(resources, child)
	}
	return resources, err
}

func (r *reconciler) GetWatches() []client.Object {
	r.mu.Lock()
	defer r.mu.Unlock()
	return slices.Clone(r.watches)
}

func (r *reconciler) SetWatch(watch client.Object) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.watches = append(r.watches, watch)
}

func (r *reconciler) GetController() controller.Controller     { return r.controller }
func (r *reconciler) GetManager() ctrl.Manager                 { return r.manager }
func (r *reconciler) GetLogger() logr.Logger                   { return r.manager.GetLogger() }
func (r *reconciler) GetEventRecorder() events.EventRecorder   { return r.recorder }
func (*reconciler) GetFieldManager() string                    { return "stock" }
func (*reconciler) CheckReady(*workload.Request) (bool, error) { return true, nil }

func (*reconciler) Mutate(_ *workload.Request, obj client.Object) ([]client.Object, bool, error) {
	return []client.Object{obj}, false, nil
}
