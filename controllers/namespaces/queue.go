package namespaces

import (
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"
)

// handOverGrace is how long a reservation waits for the hand-over before its own, so that they turn active in order.
const handOverGrace = time.Second

// queue is the reservations and the namespaces of one pool. No change and no question costs a scan of its waiters.
type queue struct {
	requeue func(reservation string)

	entries    map[string]queueEntry
	nameOf     map[types.UID]string
	namespaces map[string]namespaceEntry

	// waiters are the entries that want a namespace and hold none, in order.
	waiters []queueEntry
	free    int
	// claims says since when each holder has had its namespace.
	claims map[types.UID]time.Time
	// followers are the waiters that know their place. Each is requeued once when that changes.
	followers sets.Set[string]
}

type namespaceEntry struct {
	isFree bool
	// holder is the reservation that has claimed it.
	holder types.UID
}

type place struct {
	// position is 0 for one that holds a namespace.
	position       int
	free, reserved int
	// notBefore is the end of the handOverGrace of earlier reservations.
	notBefore time.Time
}

func newQueue(requeue func(reservation string)) *queue {
	return &queue{
		requeue: requeue, entries: map[string]queueEntry{}, nameOf: map[types.UID]string{},
		namespaces: map[string]namespaceEntry{}, claims: map[types.UID]time.Time{}, followers: sets.New[string](),
	}
}

func (q *queue) isEmpty() bool { return len(q.entries)+len(q.namespaces) == 0 }

func (q *queue) setReservation(e queueEntry) {
	if old, isKnown := q.entries[e.name]; isKnown && old.uid != e.uid {
		q.removeReservation(e.name)
	}
	q.entries[e.name], q.nameOf[e.uid] = e, e.name
	q.lineUp(e)
	q.serveFirst()
}

func (q *queue) removeReservation(name string) {
	e := q.entries[name]
	delete(q.entries, name)
	delete(q.nameOf, e.uid)
	q.followers.Delete(name)
	e.wantsService = false
	q.lineUp(e)
	q.serveFirst()
}

// setNamespace takes nil for one that has left the pool.
func (q *queue) setNamespace(name string, s *namespaceEntry) {
	old, reserved := q.namespaces[name], len(q.claims)
	delete(q.namespaces, name)
	if old.isFree {
		q.free--
	}
	delete(q.claims, old.holder)
	q.lineUpHolder(old.holder)

	if s != nil {
		q.namespaces[name] = *s
	}
	switch {
	case s == nil:
	case s.isFree:
		q.free++
	case s.holder != "":
		q.claims[s.holder] = time.Now()
		q.lineUpHolder(s.holder)
	}
	if len(q.claims) != reserved {
		// The pool may have reached its limit, or left it.
		q.informFrom(0)
	}
	q.serveFirst()
}

func (q *queue) lineUpHolder(uid types.UID) {
	if name, isKnown := q.nameOf[uid]; isKnown {
		q.lineUp(q.entries[name])
	}
}

// lineUp puts an entry among the waiters, or takes it out.
func (q *queue) lineUp(e queueEntry) {
	_, holds := q.claims[e.uid]
	waits := !holds && e.isQueued(time.Now())
	switch at, isLinedUp := slices.BinarySearchFunc(q.waiters, e, queueEntry.compare); {
	case waits && isLinedUp:
		q.waiters[at] = e
	case waits:
		q.waiters = slices.Insert(q.waiters, at, e)
		q.informFrom(at + 1)
	case isLinedUp:
		q.dropWaiter(at)
	}
}

func (q *queue) dropWaiter(at int) {
	if at == 0 {
		// Most leave at the head, and Delete would move all the others.
		q.waiters = q.waiters[1:]
	} else {
		q.waiters = slices.Delete(q.waiters, at, at+1)
	}
	q.informFrom(at)
}

// informFrom requeues the followers among the waiters from an index on.
func (q *queue) informFrom(at int) {
	for _, e := range q.waiters[at:] {
		if len(q.followers) == 0 {
			return
		}
		if q.followers.Has(e.name) {
			q.followers.Delete(e.name)
			q.requeue(e.name)
		}
	}
}

func (q *queue) serveFirst() {
	q.dropExpired(time.Now())
	if q.free > 0 && len(q.waiters) > 0 {
		q.requeue(q.waiters[0].name)
	}
}

// dropExpired keeps a reservation that has expired, and cannot be deleted, from holding up the others.
func (q *queue) dropExpired(now time.Time) {
	for len(q.waiters) > 0 && !q.waiters[0].isQueued(now) {
		q.dropWaiter(0)
	}
}

func (q *queue) placeOf(e queueEntry, now time.Time, follow bool) place {
	if _, holds := q.claims[e.uid]; holds {
		return place{}
	}
	q.dropExpired(now)
	ahead, isLinedUp := slices.BinarySearchFunc(q.waiters, e, queueEntry.compare)
	if follow && isLinedUp {
		q.followers.Insert(e.name)
	}

	p := place{position: ahead + 1, free: q.free, reserved: len(q.claims)}
	if ahead > 0 {
		return p
	}
	for uid, since := range q.claims {
		holder := q.entries[q.nameOf[uid]]
		if holder.precedes(e, now) && !holder.isStuck && since.Add(handOverGrace).After(p.notBefore) {
			p.notBefore = since.Add(handOverGrace)
		}
	}
	return p
}
