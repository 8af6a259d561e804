package namespaces

import (
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/util/sets"
	"sigs.k8s.io/controller-runtime/pkg/client"

	cloudv1 "github.com/phaseline/phaseline/apis/cloud/v1alpha1"
)

// queues indexes the cached reservations and namespaces by pool. If each waiter read them as inputs, any change would
// requeue all of them; this requeues only the affected ones. It says whose turn it is. It may lag, so the API server
// says which namespace is free.
type queues struct {
	requeue func(reservation string)

	mu     sync.Mutex
	byPool map[string]*queue
	poolOf map[member]string
	active sets.Set[string]
}

type member struct {
	isNamespace bool
	name        string
}

func newQueues(requeue func(reservation string)) *queues {
	return &queues{
		requeue: requeue, byPool: map[string]*queue{}, poolOf: map[member]string{}, active: sets.New[string](),
	}
}

// setReservation records what current returns, which is nil for a reservation that is gone.
func (qs *queues) setReservation(name string, current func() *queueEntry) {
	qs.mu.Lock()
	defer qs.mu.Unlock()
	e := current()
	m := member{name: name}

	qs.active.Delete(name)
	if e != nil && e.isActive {
		qs.active.Insert(name)
	}
	showActive(qs.active.Len())

	if e == nil {
		qs.move(m, "")
		return
	}
	if qs.poolOf[m] != e.pool {
		// An earlier pass has found no entry, and so could not follow its place.
		qs.requeue(name)
	}
	qs.move(m, e.pool).setReservation(*e)
}

func (qs *queues) setNamespace(name string, current func() client.Object) {
	qs.mu.Lock()
	defer qs.mu.Unlock()
	namespace := current()
	m := member{isNamespace: true, name: name}
	if namespace == nil || poolLabelOf(namespace) == "" {
		qs.move(m, "")
		return
	}

	q := qs.move(m, poolLabelOf(namespace))
	s := namespaceEntry{isFree: isFree(namespace)}
	if holder := ownerOf(namespace, cloudv1.ReservationKind); holder != nil {
		if holder.UID == q.namespaces[name].holder {
			return
		}
		s.holder = holder.UID
		qs.requeue(holder.Name)
	}
	q.setNamespace(name, &s)
}

// move returns the queue of a pool, or nil for "", after taking the member out of any other.
func (qs *queues) move(m member, pool string) *queue {
	if former := qs.poolOf[m]; former != "" && former != pool {
		qs.leave(m, former)
	}
	if pool == "" {
		return nil
	}
	qs.poolOf[m] = pool
	if qs.byPool[pool] == nil {
		qs.byPool[pool] = newQueue(qs.requeue)
	}
	return qs.byPool[pool]
}

func (qs *queues) leave(m member, pool string) {
	q := qs.byPool[pool]
	delete(qs.poolOf, m)
	if m.isNamespace {
		q.setNamespace(m.name, nil)
	} else {
		q.removeReservation(m.name)
	}
	if q.isEmpty() {
		delete(qs.byPool, pool)
	}
}

// placeOf goes by e, which may be newer than the recorded entry. With follow, the reservation is requeued once
// when its place changes.
func (qs *queues) placeOf(e queueEntry, now time.Time, follow bool) place {
	qs.mu.Lock()
	defer qs.mu.Unlock()
	if q := qs.byPool[e.pool]; q != nil {
		return q.placeOf(e, now, follow)
	}
	return place{position: 1}
}
