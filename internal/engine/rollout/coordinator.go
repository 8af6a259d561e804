package rollout

import (
	"slices"
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/phaseline/phaseline/apis/status"
	"github.com/phaseline/phaseline/internal/engine/outcome"
)

// Timing says how long a workload that has had its turn is watched.
type Timing struct {
	// Soak is how long it has to stay ready, and Deadline how long it has to become so.
	Soak, Deadline time.Duration
}

// Controller is how the Coordinator reaches the workloads of one kind. Only List may block.
type Controller struct {
	Name string
	// Kind is set if the workloads have the engine's status, and so can count the rollouts of their own changes.
	Kind schema.GroupKind
	Rate Rate
	// List returns the workloads that there are. It is nil for sources, whose parents call Expect.
	List    func() ([]types.NamespacedName, error)
	Requeue func(key types.NamespacedName, delay time.Duration)
	// Warn emits a Warning event on an input.
	Warn func(input Input, reason, message string)
}

type controller struct {
	Controller
	bucket bucket
}

// Coordinator gives the workloads of one module their turns. It is safe for concurrent use.
type Coordinator struct {
	timing Timing

	mu          sync.Mutex
	controllers map[string]*controller
	isStopped   bool
	*term
}

// term is what the Coordinator forgets when the process ceases to lead.
type term struct {
	members map[Key]*member
	readers map[inputKey]sets.Set[*member]

	rollouts map[inputKey]*rollout
	// hosted has the rollouts by the workload that reports on them, and finished the last of each input that does.
	hosted   map[Key]sets.Set[*rollout]
	finished map[Key]status.Rollout

	roll rollCall
}

// NewCoordinator returns a Coordinator without controllers.
func NewCoordinator(timing Timing) *Coordinator {
	return &Coordinator{timing: timing, controllers: map[string]*controller{}, term: newTerm()}
}

func newTerm() *term {
	return &term{
		members: map[Key]*member{}, readers: map[inputKey]sets.Set[*member]{}, rollouts: map[inputKey]*rollout{},
		hosted: map[Key]sets.Set[*rollout]{}, finished: map[Key]status.Rollout{}, roll: newRollCall(),
	}
}

// Add registers a controller, before any starts.
func (c *Coordinator) Add(added Controller) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.controllers[added.Name] = &controller{Controller: added, bucket: bucket{Rate: added.Rate}}
}

// Reset makes the next term start as a restart would.
func (c *Coordinator) Reset() {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, r := range c.rollouts {
		c.remove(r)
	}
	c.term = newTerm()
}

// Stop is Reset for good. Passes that are still under way start nothing.
func (c *Coordinator) Stop() {
	c.mu.Lock()
	c.isStopped = true
	c.mu.Unlock()
	c.Reset()
}

// Ask takes what a pass has rendered. It reports whether a pending change may be applied, and returns the Turn that
// the children have to be marked with. began is when the pass started to read.
func (c *Coordinator) Ask(w Workload, isFirst bool, began time.Time) (_ Turn, mayApply bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	m := c.members[w.Key]
	if m == nil || isFirst {
		m = c.admit(w)
	}
	waitedIn := m.rollout
	if !m.needsTurn() {
		waitedIn = nil
	}
	c.update(m, w)
	if waitedIn != nil && w.IsPending && len(w.WaitsFor) == 0 {
		// Its own edit takes the change along.
		m.grant = waitedIn.newTurn(m, "", time.Now())
	}
	c.hear(m, began)
	c.place(m)

	if r := m.rollout; r != nil && m.needsTurn() && len(r.members) == 1 && len(r.unheard) == 0 {
		// A change that concerns nobody else costs no second pass.
		c.review(r)
	}
	if m.rollout != nil && m.rollout.holdsBack(m) {
		m.revoke()
	}
	m.hasBegun = m.isGranted
	return m.turn(), !m.needsTurn()
}

// admit makes a new member, in the place of any that has the key.
func (c *Coordinator) admit(w Workload) *member {
	c.dismiss(w.Key)
	m := &member{Workload: Workload{Key: w.Key}, isNew: true, isEndUnknown: true}
	c.members[w.Key] = m
	return m
}

func (c *Coordinator) update(m *member, w Workload) {
	hasNewTarget := w.Target != m.Target
	if w.IsPending && !m.IsPending {
		m.wasReady = m.isReady && m.end.State == outcome.Done
	}
	if hasNewTarget {
		m.wasBroken = w.IsPending && w.Pods.State != outcome.Done
		m.isNewTarget = m.Target != ""
	}
	switch {
	case !w.IsPending:
		m.isGranted, m.grant = false, Turn{}
	case hasNewTarget:
		// A turn that has begun stays on record, although it may have failed before any child could show it.
		m.revoke()
		m.isGranted = false
	}
	m.isPlaceStale = m.isPlaceStale || w.Order != m.Order
	readsOthers := m.reads == nil || !slices.Equal(w.Inputs, m.Inputs) || w.Turn.Input != m.Turn.Input
	m.Workload, m.hasAsked, m.isPassedOver = w, true, false
	if readsOthers {
		c.index(m)
	}
}

// index files a member under all inputs whose rollouts may concern it.
func (c *Coordinator) index(m *member) {
	c.unindex(m)
	m.reads = []inputKey{programKey, m.Turn.Input}
	for _, in := range m.Inputs {
		m.reads = append(m.reads, in.Value().key())
	}
	for _, key := range m.reads {
		insert(c.readers, key, m)
	}
}

func (c *Coordinator) unindex(m *member) {
	for _, key := range m.reads {
		discard(c.readers, key, m)
	}
}

// Recall takes what the children of a workload show, if its first pass has not rendered.
func (c *Coordinator) Recall(w Workload) {
	c.mu.Lock()
	defer c.mu.Unlock()
	m := c.admit(w)
	m.Workload = w
	c.index(m)
	c.place(m)
}

// Leave is for a workload that has no pods, or is being deleted.
func (c *Coordinator) Leave(key Key) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.dismiss(key)
}

// Forget is for a workload that is gone.
func (c *Coordinator) Forget(key Key) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.dismiss(key)
	delete(c.finished, key)
	c.strikeOff(key)
}

func (c *Coordinator) dismiss(key Key) {
	m := c.members[key]
	if m == nil {
		return
	}
	c.hear(m, time.Now())
	c.move(m, nil)
	c.unindex(m)
	delete(c.members, key)
}

// Conclude takes the end of a pass over any workload, and brings the rollouts in its record up to date.
func (c *Coordinator) Conclude(key Key, began time.Time, end outcome.Outcome, record *status.Record) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if !c.roll.seen.Has(key) && !c.isStopped {
		c.recall(key, record.Rollouts)
	}
	m := c.members[key]
	if m != nil {
		c.conclude(m, began, end)
	}
	c.answer(key)

	record.Rollouts = c.summaries(key, record.Rollouts)
	switch {
	case end.IsInterim():
	case m == nil || !m.needsTurn() || m.isPassedOver:
		record.RolloutTurn = nil
	case m.place.reason != "":
		record.RolloutTurn = m.place.forStatus()
	}
}

func (c *Coordinator) conclude(m *member, began time.Time, end outcome.Outcome) {
	// An interim pass says nothing, and another follows. But one that is postponed may be so for good.
	if !end.IsInterim() {
		m.end = end
		// The pass that has just been given a turn may have started without one.
		m.isEndUnknown = m.isGranted && !m.hasBegun && m.hasAsked
	}
	if !end.IsInterim() || end.RequeueAfter >= time.Second {
		m.isPassedOver = !m.hasAsked
		c.hear(m, began)
	}
	m.hasAsked = false
	m.noteReadiness(time.Now())
	if m.rollout != nil {
		c.reviewSoon(m.rollout)
	}
}

// FollowsProgram reports whether a workload with this turn has to read the program's Controls.
func (c *Coordinator) FollowsProgram(turn Turn) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return turn.Input == programKey && c.rollouts[programKey] != nil
}

func insert[K, V comparable](index map[K]sets.Set[V], key K, value V) {
	if index[key] == nil {
		index[key] = sets.New[V]()
	}
	index[key].Insert(value)
}

func discard[K, V comparable](index map[K]sets.Set[V], key K, value V) {
	if index[key].Delete(value); len(index[key]) == 0 {
		delete(index, key)
	}
}
