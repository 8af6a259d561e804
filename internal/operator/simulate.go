package operator

import (
	"context"
	"errors"
	"slices"

	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/controller"
	"sigs.k8s.io/controller-runtime/pkg/manager"

	"github.com/phaseline/phaseline/internal/operator/module"
	"github.com/phaseline/phaseline/internal/workload"
)

// Simulate runs the modules' controllers, with no listener, lease or outside call, until drive returns.
// restConfig has to lead to a sandbox.
func Simulate(
	ctx context.Context, restConfig *rest.Config, options Options, simulation *workload.Simulation,
	drive func(context.Context, *workload.Manager) error,
) error {
	options.MetricsAddress, options.ProbeAddress = Off, Off
	mgr, err := newManager(tuned(restConfig), options)
	if err != nil {
		return err
	}
	mgr.Simulation = simulation
	// A plan says who has made each change.
	mgr.Cluster.WritesAlone = true
	mgr.Manager = controllersOnly{mgr.Manager}
	for _, m := range options.Modules {
		// The writes of a controller that is not the engine's would be no part of the plan.
		controllers := slices.DeleteFunc(m.Controllers(), func(c module.Controller) bool {
			return workload.ReconcilerOf(c) == nil
		})
		if err := module.SetUp(mgr, controllers); err != nil {
			return err
		}
	}

	ctx, stop := context.WithCancel(ctx)
	ended := make(chan error)
	go func() {
		err := mgr.Start(ctx)
		stop()
		ended <- err
	}()
	err = drive(ctx, mgr)
	stop()
	return errors.Join(err, <-ended)
}

type controllersOnly struct{ manager.Manager }

func (m controllersOnly) Add(runnable manager.Runnable) error {
	if _, ok := runnable.(controller.Controller); !ok {
		return nil
	}
	return m.Manager.Add(runnable)
}
