package namespaces

import (
	"maps"
	"slices"
	"sync"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"

	cloudv1 "github.com/phaseline/phaseline/apis/cloud/v1alpha1"
)

// courtesy is how long a reservation lets the one before it finish its hand-over, so that they also turn active in order.
const courtesy = time.Second

// queues indexes the cached reservations and namespaces by pool. If each waiter read them as inputs, any change would
// wake all of them; this wakes only those whom it concerns. It may lag, and so decides no claim.
type queues struct {
	wake func(reservation string)

	mu     sync.Mutex
	byPool map[string]*queue
	poolOf map[member]string
	active sets.Set[string]
}

// member is a reservation or a namespace.
type member struct {
	isNamespace bool
	name        string
}

// queue is the reservations and namespaces of one pool, by name.
type queue struct {
	tickets map[string]ticket
	stock   map[string]stock
	// told is what each waiter last learnt. One that was woken since has no entry.
	told map[string]news
}

// news is what a waiter's status depends on.
type news struct{ position, reserved int }

// stock is a namespace.
type stock struct {
	isFree bool
	// holder is the reservation that has claimed it, and since says when that was seen.
	holder types.UID
	since  time.Time
}

// place is where a reservation stands.
type place struct {
	// position is 0 for one that holds a namespace.
	position       int
	free, reserved int
	// notBefore is the end of the courtesy towards earlier reservations.
	notBefore time.Time
}

func newQueues() *queues {
	return &queues{byPool: map[string]*queue{}, poolOf: map[member]string{}, active: sets.New[string]()}
}

// setTicket records what current returns, which is nil for a reservation that is gone.
func (qs *queues) setTicket(name string, current func() *ticket) {
	qs.mu.Lock()
	defer qs.mu.Unlock()
	t, m := current(), member{name: name}
	qs.active.Delete(name)
	if t != nil && t.isActive {
		qs.active.Insert(name)
	}
	showActive(qs.active.Len())
	if t == nil {
		qs.move(m, "")
		return
	}
	if qs.poolOf[m] != t.pool {
		// A pass that came before this could not ask to be told of changes.
		qs.wake(name)
	}
	qs.move(m, t.pool).tickets[name] = *t
	qs.notify(t.pool)
}

// setNamespace is setTicket for any Namespace.
func (qs *queues) setNamespace(name string, current func() metav1.Object) {
	qs.mu.Lock()
	defer qs.mu.Unlock()
	namespace, m := current(), member{isNamespace: true, name: name}
	if namespace == nil || poolLabelOf(namespace) == "" {
		qs.move(m, "")
		return
	}
	q, s := qs.move(m, poolLabelOf(namespace)), stock{isFree: isFree(namespace), since: time.Now()}
	if holder := ownerOf(namespace, cloudv1.ReservationKind); holder != nil {
		if holder.UID == q.stock[name].holder {
			return
		}
		s.holder = holder.UID
		qs.wake(holder.Name)
	}
	q.stock[name] = s
	qs.notify(poolLabelOf(namespace))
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
		qs.byPool[pool] = &queue{tickets: map[string]ticket{}, stock: map[string]stock{}, told: map[string]news{}}
	}
	return qs.byPool[pool]
}

func (qs *queues) leave(m member, pool string) {
	q := qs.byPool[pool]
	delete(qs.poolOf, m)
	if m.isNamespace {
		delete(q.stock, m.name)
	} else {
		delete(q.tickets, m.name)
		delete(q.told, m.name)
	}
	qs.notify(pool)
	if len(q.tickets)+len(q.stock) == 0 {
		delete(qs.byPool, pool)
	}
}

// notify wakes the first waiter if there is a namespace for it, and those whose place is no longer what they were told.
func (qs *queues) notify(pool string) {
	q, now := qs.byPool[pool], time.Now()
	free, claims := q.supply()
	waiters := slices.DeleteFunc(slices.Collect(maps.Values(q.tickets)), func(t ticket) bool {
		_, holds := claims[t.uid]
		return holds || !t.isQueued(now)
	})
	slices.SortFunc(waiters, ticket.compare)
	for i, t := range waiters {
		told, isInformed := q.told[t.name]
		if i == 0 && free > 0 || isInformed && told != (news{position: i + 1, reserved: len(claims)}) {
			delete(q.told, t.name)
			qs.wake(t.name)
		}
	}
}

// supply counts the free namespaces, and says since when each holder has had its own.
func (q *queue) supply() (free int, claims map[types.UID]time.Time) {
	claims = map[types.UID]time.Time{}
	for _, s := range q.stock {
		if s.isFree {
			free++
		} else if s.holder != "" {
			claims[s.holder] = s.since
		}
	}
	return free, claims
}

// placeOf goes by the ticket that it is given, which may be ahead of the one on record. With follow, the reservation
// is woken once when its place changes.
func (qs *queues) placeOf(t ticket, now time.Time, follow bool) place {
	qs.mu.Lock()
	defer qs.mu.Unlock()
	q := qs.byPool[t.pool]
	if q == nil {
		return place{position: 1}
	}
	free, claims := q.supply()
	if _, holds := claims[t.uid]; holds {
		return place{}
	}
	p := place{position: 1, free: free, reserved: len(claims)}
	for _, other := range q.tickets {
		switch since, holds := claims[other.uid]; {
		case !other.precedes(t, now):
		case !holds:
			p.position++
		case !other.isStuck && since.Add(courtesy).After(p.notBefore):
			p.notBefore = since.Add(courtesy)
		}
	}
	if _, isOnRecord := q.tickets[t.name]; follow && isOnRecord {
		q.told[t.name] = news{position: p.position, reserved: p.reserved}
	}
	return p
}
