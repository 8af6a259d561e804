package templates

import (
	templatingv1 "github.com/phaseline/phaseline/apis/templating/v1"
	"github.com/phaseline/phaseline/internal/phases"
	"github.com/phaseline/phaseline/internal/workload"
)

// RESTReconciler reconciles RESTs.
type RESTReconciler struct {
	*workload.Reconciler[*templatingv1.REST]
}

// NewRESTReconciler returns the reconciler, ready for SetupWithManager.
func NewRESTReconciler(options *Options) *RESTReconciler {
	r := &RESTReconciler{workload.NewReconciler(workload.Kind[*templatingv1.REST]{
		Controller: "rest", Workload: restBehaviour{options}, Finalizer: templatingv1.RESTDeleteFinalizer,
	})}
	r.InitializePhases()
	return r
}

// InitializePhases keeps the mutate and clean-up phases, which make the two calls. A REST has no children.
func (r *RESTReconciler) InitializePhases() {
	registry := phases.Default[*templatingv1.REST]()
	for _, name := range []string{phases.Dependency, phases.CreateResources, phases.CheckReady, phases.DeleteResources} {
		registry.Remove(name)
	}
	r.Pipeline = registry
}
