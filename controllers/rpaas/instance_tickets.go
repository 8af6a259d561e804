package rpaas

import (
	"context"
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/phaseline/phaseline/controllers/internal/objects"
	"github.com/phaseline/phaseline/pkg/phaseline"
)

func (r *instanceRender) addTickets(ctx context.Context) error {
	if r.isFrozen() {
		r.holdTickets()
		return nil
	}
	if r.tickets().Keys == 0 {
		return nil
	}
	live := &corev1.Secret{}
	if _, err := objects.Find(ctx, r.reader, r.key(r.Name+ticketsSuffix), live, phaseline.ConfirmAbsence); err != nil {
		return err
	}
	secret := r.ticketsSecret(live)
	if r.rotatesTickets {
		r.rotate(secret, live)
	}

	keys := phaseline.Child{
		Object: secret, Evolves: true, Exclusive: []string{"data"},
		ID: ticketsVolume, Exempt: live.Annotations[shapeAnnotation] == secret.Annotations[shapeAnnotation],
	}
	// Keys that somebody has rotated are no drift, so a Secret that is otherwise in order is not applied.
	isOurs := r.owns(live) && r.req.Marks(live).IsChild
	if isOurs && !r.isPreview && maps.EqualFunc(live.Data, secret.Data, slices.Equal) &&
		includes(live.Labels, secret.Labels) && includes(live.Annotations, secret.Annotations) {
		keys.Write = phaseline.Hold
	}
	r.add(keys)
	if !r.rotatesTickets {
		// It rotates as many keys as the Secret has, so it waits with that for the instance's turn.
		cronJob := auxiliary(r.rotationCronJob())
		cronJob.After = []string{keys.ID}
		r.add(cronJob)
	}
	return nil
}

func includes(all, some labels.Set) bool { return labels.SelectorFromValidatedSet(some).Matches(all) }

// holdTickets keeps the keys that the pods have mounted, whatever the spec says by now.
func (r *instanceRender) holdTickets() {
	r.add(held(r.ref(secretKind, r.Name+ticketsSuffix)), held(r.ref(cronJobKind, r.cronJobName())))
}
