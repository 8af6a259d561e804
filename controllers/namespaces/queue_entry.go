package namespaces

import (
	"cmp"
	"context"
	"time"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/utils/ptr"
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

var (
	waitersByPool = phaseline.NewIndex("waiting-in", func(r *cloudv1.NamespaceReservation) []string {
		if e := entryOf(r); e.wantsService && e.awaits == "" {
			return []string{e.pool}
		}
		return nil
	})
	restoredByNamespace = phaseline.NewIndex("awaiting", func(r *cloudv1.NamespaceReservation) []string {
		if e := entryOf(r); e.awaits != "" {
			return []string{e.awaits}
		}
		return nil
	})
)

// countReservations reads only one of them. It takes a kind that is not served for one without objects.
func countReservations(ctx context.Context, reader client.Reader, term client.ListOption) (int, error) {
	var list metav1.PartialObjectMetadataList
	list.SetGroupVersionKind(cloudv1.ReservationKind)
	err := reader.List(ctx, &list, term, client.Limit(1))
	return len(list.Items) + int(ptr.Deref(list.RemainingItemCount, 0)), objects.IgnoreNotServed(err)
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
