package rpaas

import (
	"cmp"
	"context"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/phaseline/phaseline/apis/extensions/v1alpha1"
	kedav1alpha1 "github.com/phaseline/phaseline/apis/keda/v1alpha1"
	nginxv1alpha1 "github.com/phaseline/phaseline/apis/nginx/v1alpha1"
	"github.com/phaseline/phaseline/apis/status"
	"github.com/phaseline/phaseline/internal/apply"
	"github.com/phaseline/phaseline/internal/object"
	"github.com/phaseline/phaseline/internal/outcome"
	"github.com/phaseline/phaseline/internal/phases"
	"github.com/phaseline/phaseline/internal/readiness"
	"github.com/phaseline/phaseline/internal/report"
	"github.com/phaseline/phaseline/internal/workload"
)

// nginxReady leaves an Nginx on which nginx-operator has reported, without conditions, to CheckReady.
func nginxReady(n *nginxv1alpha1.Nginx) error {
	ready := meta.FindStatusCondition(n.Status.Conditions, status.ConditionReady)
	switch {
	case ready == nil && len(n.Status.Deployments) > 0:
		return nil
	case ready == nil || ready.ObservedGeneration != n.Generation:
		return readiness.Progressing("its pods have yet to be rolled out")
	case meta.IsStatusConditionTrue(n.Status.Conditions, status.ConditionStalled):
		return readiness.Failed("%s", ready.Message)
	case ready.Status != metav1.ConditionTrue:
		return readiness.Progressing("%s", ready.Message)
	}
	return nil
}

// CheckReady follows the Deployment itself where the Nginx does not.
func (instance) CheckReady(ctx context.Context, req *instanceRequest) error {
	key, n := client.ObjectKeyFromObject(req.Object), &nginxv1alpha1.Nginx{}
	if _, err := find(ctx, req.Reader, key, n); err != nil || len(n.Status.Conditions) > 0 {
		return err
	}
	deployment := &unstructured.Unstructured{}
	deployment.SetGroupVersionKind(appsv1.SchemeGroupVersion.WithKind("Deployment"))
	found, err := find(ctx, req.Reader, key, deployment)
	if !found {
		return cmp.Or(err, readiness.Progressing("Deployment %s does not exist", key))
	}
	return readiness.Check(deployment, nil)
}

// announce emits the events that users of rpaas-operator look for, beside the engine's.
func announce(_ context.Context, pass *instancePass, _ workload.Progress) error {
	f := fleetOf(pass)
	if f == nil {
		return nil
	}
	for _, a := range f.alerts {
		if !slices.Contains(pass.Object.Status.Warnings, pass.Mask(a.message)) {
			pass.Announce(corev1.EventTypeWarning, a.reason, a.message)
		}
	}
	result := func(kind schema.GroupVersionKind) apply.Result {
		return pass.Synced[object.NewRef(kind, f.key(f.Name)).ID]
	}
	if result(nginxKind).Action == apply.Updated && !f.isOnHold() && f.live != nil && certificatesDiffer(f.live, f.wanted) {
		pass.Event(corev1.EventTypeWarning, reasonCertificatesChanged, "The certificates have changed, so the pods are replaced")
	}
	if err := outcome.Join(result(hpaKind).Err, result(kedav1alpha1.ScaledObjectKind).Err); outcome.Of(err).IsFailure() {
		pass.Announce(corev1.EventTypeWarning, reasonAutoscaleFailed, err.Error())
	}
	return nil
}

// observe gathers the status, which follows the Nginx even while the spec cannot be applied.
func observe(ctx context.Context, pass *instancePass, progress workload.Progress) error {
	f, s := fleetOf(pass), pass.Object.Status.DeepCopy()
	if pass.Facts = s; isSuspended(pass.Object) {
		return nil
	}
	if f != nil {
		s.WantedNginxRevisionHash = nginxHash(f.wanted)
		if !f.isOnHold() && slices.Contains([]string{stepCertificates, phases.CheckReady, ""}, progress.Step) {
			s.ObservedGeneration, s.RevisionHash = pass.Object.Generation, revisionHash(pass.Object.Spec, hashesOf(f.wanted))
		}
	}

	n := &nginxv1alpha1.Nginx{}
	found, err := find(ctx, pass.Reader, client.ObjectKeyFromObject(pass.Object), n)
	if err != nil {
		return err
	}
	if s.ObservedNginxRevisionHash = ""; found && pass.Owner.IsReferencedBy(n) {
		s.ObservedNginxRevisionHash = nginxHash(n)
	} else {
		n.Status = nginxv1alpha1.NginxStatus{}
	}
	s.NginxUpdated = s.ObservedNginxRevisionHash != "" && s.ObservedNginxRevisionHash == s.WantedNginxRevisionHash
	s.CurrentReplicas, s.PodSelector, s.ExternalAddresses = n.Status.CurrentReplicas, n.Status.PodSelector, addressesOf(n)
	return nil
}

func addressesOf(n *nginxv1alpha1.Nginx) v1alpha1.ExternalAddresses {
	var ips, hostnames []string
	for _, balancer := range slices.Concat(n.Status.Services, n.Status.Ingresses) {
		ips, hostnames = append(ips, balancer.IPs...), append(hostnames, balancer.Hostnames...)
	}
	slices.Sort(ips)
	slices.Sort(hostnames)
	return v1alpha1.ExternalAddresses{IPs: slices.Compact(ips), Hostnames: slices.Compact(hostnames)}
}

func (instance) ReportStatus(i *v1alpha1.RpaasInstance, r report.Report) {
	if observed, ok := r.Facts.(*v1alpha1.RpaasInstanceStatus); ok {
		standard := i.Status.Standard
		standard.ObservedGeneration = observed.ObservedGeneration
		i.Status = *observed
		i.Status.Standard = standard
	}
}
