package rpaas

import (
	"io"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/phaseline/phaseline/controllers/rpaas/nginxconf"
)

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
	r.isDue = unknown == nil && !now.Before(last.Add(interval))
	if r.isDue || unknown != nil {
		last = now.Truncate(time.Second)
	}
	r.next = last.Add(interval)
	secret.Annotations[rotationAnnotation] = last.UTC().Format(time.RFC3339)
	if r.isDue {
		shifted := map[string][]byte{}
		for i := range tickets.Keys {
			shifted[nginxconf.TicketKey(i+1)] = secret.Data[nginxconf.TicketKey(i)]
		}
		secret.Data, err = ticketKeys(tickets, shifted, random)
	}
	return r, err
}
