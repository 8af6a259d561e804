package rpaas

import (
	"context"
	"fmt"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	certmanagerv1 "github.com/phaseline/phaseline/apis/certmanager/v1"
	nginxv1alpha1 "github.com/phaseline/phaseline/apis/nginx/v1alpha1"
	"github.com/phaseline/phaseline/apis/status"
	"github.com/phaseline/phaseline/controllers/internal/nginxpod"
	"github.com/phaseline/phaseline/internal/apply"
	"github.com/phaseline/phaseline/internal/object"
	"github.com/phaseline/phaseline/internal/outcome"
	"github.com/phaseline/phaseline/internal/workload"
)

const stepCertificates = "certificates"

func stopIfSuspended(_ context.Context, pass *instancePass) error {
	if !isSuspended(pass.Object) {
		return nil
	}
	if ready := meta.FindStatusCondition(pass.Object.Status.Conditions, status.ConditionReady); ready == nil || ready.Reason != string(reasonSuspended) {
		pass.Announce(corev1.EventTypeWarning, reasonSuspended, suspendedMessage)
	}
	return outcome.Wait(reasonSuspended, suspendedMessage)
}

// render reads the plan, the flavors and all that they refer to. Keys that somebody has rotated are no drift.
func render(ctx context.Context, pass *instancePass) error {
	if err := pass.Render(ctx); err != nil {
		return err
	}
	if f := fleetOf(pass); f.ticketsIntact {
		pass.Synced[f.ticketsID()] = apply.Result{}
	}
	return nil
}

func (f *fleet) ticketsID() object.ID {
	return object.NewRef(secretKind, f.key(f.Name+ticketsSuffix)).ID
}

// settleCertificates deletes the retired certificates that the pods no longer serve, and waits for those that they will.
func settleCertificates(ctx context.Context, pass *instancePass) error {
	f := fleetOf(pass)
	serves := func(n *nginxv1alpha1.Nginx, secret string) bool {
		return n != nil && slices.ContainsFunc(n.Spec.TLS, func(c nginxv1alpha1.NginxTLS) bool { return c.SecretName == secret })
	}
	for _, name := range f.retired {
		// The Secret goes first: only the Certificate tells of it.
		doomed := []object.Ref{object.NewRef(secretKind, f.key(name)), object.NewRef(certmanagerv1.CertificateKind, f.key(name))}
		if serves(f.wanted, name) {
			doomed = doomed[1:] // It has become one of the instance's own.
		} else if f.isOnHold() && serves(f.live, name) {
			continue
		}
		if err := remove(ctx, pass, doomed); err != nil {
			return err
		}
	}
	if f.isOnHold() {
		return outcome.Wait(reasonCertificateNotReady, "%s", f.holdMessage())
	}
	return nil
}

func remove(ctx context.Context, pass *instancePass, refs []object.Ref) error {
	for _, ref := range refs {
		obj, err := pass.Cluster.Fetch(ctx, ref)
		if err != nil {
			return err
		}
		if obj == nil || obj.GetDeletionTimestamp() != nil {
			continue
		}
		if err := pass.Cluster.Delete(ctx, obj); err != nil {
			return err
		}
		pass.Changed(apply.Deleted, obj)
	}
	return nil
}

// followRotation sets the time of the next rotation, and tells the pods of one that has just happened.
func followRotation(ctx context.Context, pass *instancePass, _ workload.Progress) error {
	f := fleetOf(pass)
	if f == nil || f.rotation.next.IsZero() {
		return nil
	}
	pass.WakeAt(f.rotation.next)
	if !f.rotation.isDue || pass.Synced[f.ticketsID()].Action != apply.Updated {
		return nil
	}
	pods, err := pass.Cluster.List(ctx, podKind, client.InNamespace(f.Namespace), client.MatchingLabels(nginxpod.Labels(f.Name)))
	stamp := client.RawPatch(types.MergePatchType, fmt.Appendf(nil, `{"metadata":{"annotations":{%q:%q}}}`, rotationAnnotation, pass.Now.UTC().Format(time.RFC3339)))
	for _, pod := range pods {
		_, failure := pass.Cluster.Patch(ctx, pod, stamp, pass.Owner.FieldManager)
		err = outcome.Join(err, failure)
	}
	if outcome.Of(err).IsFailure() {
		pass.Notice(fmt.Sprintf("some pods get the rotated keys only with the kubelet's next sync: %v", err))
	}
	return nil
}
