package templates

import (
	"weak"

	"sigs.k8s.io/controller-runtime/pkg/manager"

	templatingv1 "github.com/phaseline/phaseline/apis/templating/v1"
	"github.com/phaseline/phaseline/pkg/fanout"
	"github.com/phaseline/phaseline/pkg/phaseline"
)

const stepWithdraw = "withdraw"

type (
	templateRequest = phaseline.Request[*templatingv1.Template]
	templatePass    = phaseline.Pass[*templatingv1.Template]
	source          = fanout.Source[*compiledTemplate]
	sourcePass      = phaseline.Pass[*source]
	assignment      = fanout.Assignment[*compiledTemplate]
)

// TemplateReconciler reconciles Templates, and each of their sources as a workload of its own.
type TemplateReconciler struct {
	*phaseline.Reconciler[*templatingv1.Template]
	workload *templateWorkload
}

// NewTemplateReconciler returns the reconciler, ready for SetupWithManager.
func NewTemplateReconciler(options *Options) *TemplateReconciler {
	w := &templateWorkload{options: options, archives: archives{byID: map[string]weak.Pointer[archive]{}}}
	r := &TemplateReconciler{workload: w, Reconciler: phaseline.NewReconciler(phaseline.Kind[*templatingv1.Template]{
		Name:     "template",
		Workload: w,
		Resync:   resync,
		ActAs:    func(t *templatingv1.Template) string { return options.user(t.Spec.ServiceAccount) },
		OnGone:   templateRuns.forget,
		Preview:  w.preview,
		Takeover: phaseline.Takeover[*templatingv1.Template]{Lease: "ba344e13.flanksource.com"},
	})}
	r.InitializePhases()
	w.sources = fanout.New(r.Reconciler, fanout.Kind[*compiledTemplate]{
		Kind: phaseline.Kind[*source]{
			Name: "template-source", Workload: sourceWorkload{}, Resync: resync, OnRemove: onRemove,
		},
		Select:          selectSource,
		Revision:        revisionOf,
		OwnerAnnotation: templatingv1.OwnerAnnotation,
	})
	return r
}

// InitializePhases adds the steps that start and end the work on the sources.
func (r *TemplateReconciler) InitializePhases() {
	r.Steps = []phaseline.Step[*templatingv1.Template]{
		{Name: "select-sources", Before: phaseline.DependencyPhase, Run: r.workload.selectSources, ReadOnly: true},
		{Name: stepWithdraw, Before: phaseline.CleanUpPhase, Run: r.workload.withdraw},
	}
}

// SetupWithManager starts both controllers with the manager.
func (r *TemplateReconciler) SetupWithManager(mgr manager.Manager) error {
	return r.workload.sources.SetupWithManager(mgr)
}
