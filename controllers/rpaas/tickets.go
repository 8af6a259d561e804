package rpaas

import (
	"fmt"
	"io"
	"maps"
	"slices"
	"time"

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
		if keys[name] = given[name]; len(keys[name]) == tickets.KeyLength {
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

// rotation is the state of keys that the operator rotates itself.
type rotation struct {
	// isDue is set in the pass that rotates them.
	isDue bool
	next  time.Time
}

// rotate moves each key of the Secret up by one and makes a new first, if the live one's time has come.
func (b *blueprint) rotate(secret, live *corev1.Secret, now time.Time, random io.Reader) (r rotation, err error) {
	tickets := b.tickets()
	interval := time.Duration(tickets.Minutes) * time.Minute
	last, unknown := time.Parse(time.RFC3339, live.Annotations[rotationAnnotation])
	if r.isDue = unknown == nil && !now.Before(last.Add(interval)); r.isDue || unknown != nil {
		last = now.Truncate(time.Second)
	}
	secret.Annotations[rotationAnnotation], r.next = last.UTC().Format(time.RFC3339), last.Add(interval)
	if r.isDue {
		shifted := map[string][]byte{}
		for i := range tickets.Keys {
			shifted[nginxconf.TicketKey(i+1)] = secret.Data[nginxconf.TicketKey(i)]
		}
		secret.Data, err = ticketKeys(tickets, shifted, random)
	}
	return r, err
}
