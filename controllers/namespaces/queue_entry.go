package namespaces

import (
	"cmp"
	"context"
	"time"

	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	cloudv1 "github.com/phaseline/phaseline/apis/cloud/v1alpha1"
	"github.com/phaseline/phaseline/apis/status"
	"github.com/phaseline/phaseline/controllers/internal/objects"
	"github.com/phaseline/phaseline/pkg/phaseline"
)

// queueEntry is as much of a reservation as the queue needs.
type queueEntry struct {
	name, pool   string
	uid          types.UID
	created, end time.Time

	isActive bool
	// awaits is the namespace that a restored one had. It takes no other, and so is in no queue.
	awaits string
	// wantsService is false for one that is served, paused, in error or being deleted.
	wantsService bool
	// isStuck says that an attempt to serve it has failed.
	isStuck bool
}

func entryOf(r *cloudv1.NamespaceReservation) queueEntry {
	duration, err := requestedDuration(r)
	ready := meta.FindStatusCondition(r.Status.Conditions, status.ConditionReady)
	e := queueEntry{
		name: r.Name, pool: poolNameOf(r), uid: r.UID,
		created: r.CreationTimestamp.Time, end: r.CreationTimestamp.Add(duration),
		isActive: isActive(r) && r.DeletionTimestamp == nil,
		wantsService: err == nil && !isActive(r) && r.Status.State != cloudv1.StateError &&
			r.DeletionTimestamp == nil && !phaseline.IsPaused(r),
		isStuck: ready != nil && ready.Reason == reasonHandOverFailed,
	}
	if !isActive(r) && r.DeletionTimestamp == nil {
		e.awaits = formerNamespace(r)
	}
	return e
}

// listEntries takes a kind that is not served for one without objects.
func listEntries(ctx context.Context, reader client.Reader) (entries []queueEntry, _ error) {
	var list cloudv1.NamespaceReservationList
	err := reader.List(ctx, &list)
	for _, r := range list.Items {
		entries = append(entries, entryOf(&r))
	}
	return entries, objects.IgnoreNotServed(err)
}

func (e queueEntry) isQueued(now time.Time) bool {
	return e.wantsService && e.awaits == "" && now.Before(e.end)
}

func (e queueEntry) compare(other queueEntry) int {
	return cmp.Or(e.created.Compare(other.created), cmp.Compare(e.name, other.name))
}

// precedes reports whether e has to be served before the other, unless it has a namespace already.
func (e queueEntry) precedes(other queueEntry, now time.Time) bool {
	return e.pool == other.pool && e.isQueued(now) && e.compare(other) < 0
}

func poolNameOf(r *cloudv1.NamespaceReservation) string {
	return cmp.Or(r.Status.Pool, r.Spec.Pool, cloudv1.DefaultPool)
}

func isActive(r *cloudv1.NamespaceReservation) bool {
	return r.Status.State == cloudv1.StateActive && r.Status.Namespace != ""
}

func requestedDuration(r *cloudv1.NamespaceReservation) (time.Duration, error) {
	return time.ParseDuration(cmp.Or(r.Spec.Duration, cloudv1.DefaultDuration))
}
