package rpaas

import (
	"fmt"
	"io"
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/phaseline/phaseline/apis/extensions/v1alpha1"
	"github.com/phaseline/phaseline/controllers/rpaas/nginxconf"
)

const (
	ticketsSuffix = "-session-tickets"
	ticketsVolume = "tls-session-tickets"

	// rotationAnnotation is the time of the last rotation: on the pods, whose volume is refreshed when it changes,
	// and on a Secret that the operator rotates.
	rotationAnnotation = v1alpha1.RpaasPrefix + "last-session-ticket-key-rotation"
	// shapeAnnotation stands for all of the Secret but the values of its keys, which are no part of any rollout.
	shapeAnnotation = "phaseline.io/ticket-shape"
)

func (b *blueprint) tickets() nginxconf.Tickets { return nginxconf.TicketsOf(b.RpaasInstance) }

// ticketKeys returns the keys that the settings call for: the fitting ones among those given, and else new ones.
func ticketKeys(tickets nginxconf.Tickets, given map[string][]byte, random io.Reader) (map[string][]byte, error) {
	keys := map[string][]byte{}
	for i := range tickets.Keys {
		name := nginxconf.TicketKey(i)
		if len(given[name]) == tickets.KeyLength {
			keys[name] = given[name]
			continue
		}
		keys[name] = make([]byte, tickets.KeyLength)
		if _, err := io.ReadFull(random, keys[name]); err != nil {
			return nil, fmt.Errorf("make a key for session tickets: %w", err)
		}
	}
	return keys, nil
}

func sameKeys(a, b map[string][]byte) bool { return maps.EqualFunc(a, b, slices.Equal) }

// ticketsSecret returns the Secret with the keys of the live one, which is empty if there is none.
func (b *blueprint) ticketsSecret(live *corev1.Secret, random io.Reader) (secret *corev1.Secret, err error) {
	tickets := b.tickets()
	secret = &corev1.Secret{ObjectMeta: b.childMeta(b.Name + ticketsSuffix)}
	secret.Annotations = map[string]string{shapeAnnotation: revisionHash(tickets.Keys, tickets.KeyLength, secret.Labels)}
	secret.Data, err = ticketKeys(tickets, live.Data, random)
	return secret, err
}
