package rpaas

import (
	"k8s.io/apimachinery/pkg/runtime/schema"

	certmanagerv1 "github.com/phaseline/phaseline/apis/certmanager/v1"
	"github.com/phaseline/phaseline/apis/extensions/v1alpha1"
	kedav1alpha1 "github.com/phaseline/phaseline/apis/keda/v1alpha1"
	"github.com/phaseline/phaseline/internal/operator"
	"github.com/phaseline/phaseline/internal/phases"
	"github.com/phaseline/phaseline/internal/workload"
)

// RpaasInstanceReconciler reconciles RpaasInstances.
type RpaasInstanceReconciler struct {
	*workload.Reconciler[*v1alpha1.RpaasInstance]
	options Options
	pacer   *phases.Pacer[*v1alpha1.RpaasInstance]
}

// NewRpaasInstanceReconciler returns the reconciler, ready for SetupWithManager.
func NewRpaasInstanceReconciler(options Options) *RpaasInstanceReconciler {
	const controller = "rpaasinstance"
	r := &RpaasInstanceReconciler{options: options, pacer: phases.NewPacer(controller, options.SystemRollouts, isUsersRollout)}
	r.Reconciler = workload.NewReconciler(workload.Kind[*v1alpha1.RpaasInstance]{
		Controller:  controller,
		FormerLease: "rpaas-operator-lock",
		Workload:    instance{options.RotateTickets, r.pacer},
		ChildKinds: []schema.GroupVersionKind{
			configMapKind, secretKind, nginxKind, cronJobKind, hpaKind, budgetKind, certmanagerv1.CertificateKind, kedav1alpha1.ScaledObjectKind,
		},
	})
	r.InitializePhases()
	return r
}

// InitializePhases puts the rollout limiter into the stock pipeline, and around it the steps that are an instance's own.
func (r *RpaasInstanceReconciler) InitializePhases() {
	type step = phases.Step[*v1alpha1.RpaasInstance]
	registry := phases.Default[*v1alpha1.RpaasInstance]()
	registry.Remove(phases.Mutate)
	registry.Remove(phases.Dependency)
	registry.InsertBefore(phases.CreateResources, step{Name: "suspend", Run: stopIfSuspended, ReadOnly: true})
	registry.InsertBefore(phases.CreateResources, step{Name: "render", Run: renderAndKeepKeys})
	r.pacer.Install(registry)
	registry.InsertBefore(phases.CheckReady, step{Name: stepCertificates, Run: settleCertificates})
	registry.Finally(followRotation)
	registry.Finally(announce)
	registry.Finally(observe) // It comes last, for it makes the facts a status.
	r.Pipeline = registry
}

// Confine limits the reconciler, and the targets for Prometheus, to one namespace.
func (r *RpaasInstanceReconciler) Confine(namespace string) { r.Namespace = namespace }

// SetupWithManager starts the controller, and the discovery of targets for Prometheus.
func (r *RpaasInstanceReconciler) SetupWithManager(mgr *workload.Manager) error {
	if err := r.options.check(); err != nil {
		return err
	}
	mgr.Cluster.ExpectCRD(nginxKind, certmanagerv1.CertificateKind, certmanagerv1.IssuerKind, certmanagerv1.ClusterIssuerKind, kedav1alpha1.ScaledObjectKind)
	if address := r.options.DiscoveryAddress; address != "" && address != operator.Off {
		if err := addDiscovery(mgr, address, r.Namespace); err != nil {
			return err
		}
	}
	return r.Reconciler.SetupWithManager(mgr)
}
