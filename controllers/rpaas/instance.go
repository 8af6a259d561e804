package rpaas

import (
	"context"
	"slices"
	"time"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/phaseline/phaseline/apis/extensions/v1alpha1"
	nginxv1alpha1 "github.com/phaseline/phaseline/apis/nginx/v1alpha1"
	"github.com/phaseline/phaseline/controllers/internal/objects"
	"github.com/phaseline/phaseline/pkg/phaseline"
)

type (
	instanceRequest = phaseline.Request[*v1alpha1.RpaasInstance]
	instancePass    = phaseline.Pass[*v1alpha1.RpaasInstance]
)

type instance struct {
	phaseline.Base[*v1alpha1.RpaasInstance]
	rotatesTickets bool
	// isPreview has children shown that the operator would have no need to write.
	isPreview bool
}

// instanceRender is the render of one instance, which later steps get as Facts.
type instanceRender struct {
	*mergedInstance
	req *instanceRequest
	instance

	children            []phaseline.Child
	surplusConfigs      []string
	surplusCertificates []*objects.Metadata

	// wanted is the Nginx as it should be. live is nil until the instance has one.
	wanted, live *nginxv1alpha1.Nginx
	// freezeCauses say why config and pods stay as they are.
	freezeCauses []error
	// configGone is set if somebody has deleted the config that the pods mount.
	configGone bool
	// leavesKEDA is set while the HPA waits for the ScaledObject to go.
	leavesKEDA bool
	// These are set only if the operator rotates the ticket keys itself.
	hasRotated   bool
	nextRotation time.Time
}

func renderOf(pass *instancePass) *instanceRender {
	r, _ := pass.Facts().(*instanceRender)
	return r
}

func (i instance) Render(ctx context.Context, req *instanceRequest) (phaseline.Desired, error) {
	if isSuspended(req.Object) {
		return phaseline.Desired{Warnings: []string{suspendedMessage}}, nil
	}
	m, err := mergeInstance(ctx, req, &req.Object.ObjectMeta, &req.Object.Spec)
	if err != nil {
		return phaseline.Desired{}, err
	}
	r := &instanceRender{mergedInstance: m, req: req, instance: i}
	stages := []func(context.Context) error{r.findNginx, r.addCertificates, r.addNginx, r.addTickets, r.addScaling}
	for _, stage := range stages {
		if err := stage(ctx); err != nil {
			return phaseline.Desired{}, err
		}
	}
	return phaseline.Desired{Children: r.children, Warnings: slices.Clone(r.warnings), Facts: r}, nil
}

func (r *instanceRender) add(children ...phaseline.Child) {
	r.children = append(r.children, children...)
}

// formerChildren names what rpaas-operator may have made, and the instance may no longer want.
func formerChildren(pass *instancePass) (refs []phaseline.Ref) {
	r := renderOf(pass)
	for _, name := range r.surplusConfigs {
		refs = append(refs, r.ref(configMapKind, name))
	}
	return append(refs, r.ref(secretKind, r.Name+ticketsSuffix), r.ref(cronJobKind, r.cronJobName()),
		r.ref(hpaKind, r.Name), r.ref(scaledObjectKind, r.Name), r.ref(budgetKind, r.Name))
}

// Certificates are applied before the config (wave 20), and auxiliary children after the Nginx (40).
const (
	waveSeeds        = 11
	waveCertificates = 12
	waveAuxiliary    = 50
)

// auxiliary is for autoscalers, budgets and CronJobs, which report no readiness.
func auxiliary(obj client.Object) phaseline.Child {
	return phaseline.Child{Object: obj, Wave: waveAuxiliary, Ready: phaseline.Exists}
}
