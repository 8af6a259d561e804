package rpaas

import (
	"context"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/phaseline/phaseline/controllers/internal/objects"
	"github.com/phaseline/phaseline/pkg/phaseline"
)

const stepCertificates = "certificates"

func (r *instanceRender) addCertificates(ctx context.Context) error {
	requests, err := r.certificateRequests(ctx)
	if err != nil {
		return err
	}
	if _, err := r.useCertificates(ctx, requests); err != nil {
		return err
	}
	r.awaitIssue(requests)
	r.awaitSecrets()
	for _, request := range requests {
		if err := r.addCertificate(ctx, request); err != nil {
			return err
		}
	}

	// The engine must not prune these, since their Secrets have to go first.
	r.surplusCertificates, err = r.unrequestedCertificates(ctx, requests)
	for _, certificate := range r.surplusCertificates {
		r.add(held(r.ref(certificateKind, certificate.Name)))
	}
	return err
}

// awaitIssue keeps config and pods until every Certificate is ready, so that none vanishes while it is reissued.
func (r *instanceRender) awaitIssue(requests []*certificateRequest) {
	var unissued []string
	for _, request := range requests {
		if !request.isReady() {
			unissued = append(unissued, request.object)
		}
	}
	if len(unissued) > 0 {
		const message = "config and pods wait for Certificate %s, which is not ready"
		r.freeze(phaseline.Wait(reasonCertificateNotReady, message, strings.Join(unissued, ", ")))
	}
}

func (r *instanceRender) addCertificate(ctx context.Context, request *certificateRequest) error {
	issuer, err := r.findIssuer(ctx, request)
	if err != nil {
		return err
	}
	if err := r.checkSecretIsFree(ctx, request); err != nil {
		return err
	}
	seed, err := r.seedSecret(ctx, request)
	if err != nil {
		return err
	}
	if seed != nil {
		r.add(phaseline.Child{Object: seed, Write: phaseline.CreateAndForget, Wave: waveSeeds})
	}
	// The apply itself may make a ready Certificate unready, so the later waves await it.
	r.add(phaseline.Child{
		Object: r.certificate(request, issuer), Wave: waveCertificates,
		Await: !r.isFrozen(), Ready: phaseline.ReadyIf(certificateReady),
	})
	return nil
}

// pruneCertificates deletes the surplus certificates that no pod serves, and ends a frozen pass.
func pruneCertificates(ctx context.Context, pass *instancePass) error {
	r := renderOf(pass)
	for _, certificate := range r.surplusCertificates {
		// A Secret that the wanted Nginx still serves is now listed in spec.tls.
		keepsSecret := serves(r.wanted, certificate.Name)
		keepsPods := r.isFrozen() || pass.WaitsForTurn()
		if !keepsSecret && keepsPods && serves(r.live, certificate.Name) {
			continue
		}
		// The Secret goes first, since only the Certificate leads to it.
		err := removeIf(ctx, pass, r.ref(secretKind, certificate.Name), func(secret metav1.Object) bool {
			predatesIt := secret.GetCreationTimestamp().Time.Before(certificate.CreationTimestamp.Time)
			return !keepsSecret && (r.isIssuedSecret(secret) || !predatesIt)
		})
		if err != nil {
			return err
		}
		if err := removeIf(ctx, pass, r.ref(certificateKind, certificate.Name), r.owns); err != nil {
			return err
		}
	}
	return phaseline.Join(r.freezeCauses...)
}

func removeIf(ctx context.Context, pass *instancePass, ref phaseline.Ref, isOurs func(metav1.Object) bool) error {
	obj, err := objects.Find(ctx, pass.Live(), ref.Key(), ref.Object())
	if obj == nil || obj.GetDeletionTimestamp() != nil || !isOurs(obj) {
		return err
	}
	return pass.Delete(ctx, obj)
}
