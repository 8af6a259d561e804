package rollout

import (
	"cmp"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/phaseline/phaseline/apis/status"
)

// gatherDelay is how long a rollout waits for further members if its input is new, and so has no known readers.
const gatherDelay = 500 * time.Millisecond

// rollout is the unfinished change of one input. A newer change starts it over.
type rollout struct {
	input Input
	key   inputKey
	// revision is that of the input when the change came. An edit that changes no pods leaves it as it is.
	revision string
	// alike are the revisions of such edits, and earlier those that it had before it started over.
	alike, earlier sets.Set[string]
	// began is when it last started. No turn is given before gatheredAt.
	began, gatheredAt time.Time

	// members wait for it or have had their turns. unheard are the readers that have had no pass since it began.
	members, unheard sets.Set[*member]
	// stageEnd is the number of turns that the stage under way ends with.
	stageEnd int

	// summary is what host reports. It has no State while there is nothing to report.
	summary status.Rollout
	host    Key
	// waiting is what the metrics show, by controller.
	waiting map[string]int

	timer    *time.Timer
	reviewAt time.Time
}

func (r *rollout) newTurn(m *member, watched watch, now time.Time) Turn {
	// The clock of an earlier leader may have been ahead.
	at := max(now.UnixMilli(), m.Turn.At+1)
	return Turn{Input: r.key, Revision: r.revision, Target: m.Target, At: at, Watch: watched}
}

// isCurrent reports whether a turn was given for the change that is now rolled out.
func (r *rollout) isCurrent(turn Turn) bool {
	return turn.Input == r.key && turn.Revision == r.revision
}

// hasTested reports whether a turn was given to test that change, or one that it has replaced.
func (r *rollout) hasTested(turn Turn) bool {
	return turn.Watch != "" && (r.isCurrent(turn) || turn.Input == r.key && r.earlier.Has(turn.Revision))
}

// holdsBack reports whether a turn that has not begun has been overtaken by a halt or a pause.
func (r *rollout) holdsBack(m *member) bool {
	return r.summary.State == status.RolloutHalted || m.controlsOf(r.input).IsPaused
}

func (c *Coordinator) newRollout(in Input, revision string) *rollout {
	r := &rollout{
		input: in, key: in.key(), revision: revision, alike: sets.New(revision), earlier: sets.New[string](),
		members: sets.New[*member](), unheard: sets.New[*member](),
	}
	c.rollouts[r.key] = r
	return r
}

// place puts a member into the rollout that it waits for or has had its turn in, if there is one.
func (c *Coordinator) place(m *member) {
	if !c.roll.isComplete {
		if m.needsTurn() {
			c.beginRollCall()
		}
		return
	}
	r := c.rollouts[m.turn().Input]
	switch {
	case m.needsTurn():
		r = c.rolloutFor(m)
	case r != nil && !r.isCurrent(m.turn()):
		r = nil
	}
	c.move(m, r)
	if m.isNew && r != nil {
		c.resume(m, r)
	}
	m.isNew, m.isNewTarget = m.isNew && m.Target == "", false
}

// rolloutFor chooses among the inputs that a member waits for, and starts that rollout or starts it over.
func (c *Coordinator) rolloutFor(m *member) *rollout {
	r := m.rollout
	tested := c.rollouts[m.turn().Input]
	switch {
	case tested != nil && tested.hasTested(m.turn()) && m.isUnwell():
		// The fix for what one input has broken may come through another.
		r = tested
	case r == nil || indexOf(m.WaitsFor, r.key) < 0:
		change := slices.MinFunc(m.WaitsFor, c.likelierFirst)
		if r = c.rollouts[change.key]; r == nil {
			r = c.newRollout(change.Input, change.id())
			c.begin(r, m)
		}
	}

	at := indexOf(m.WaitsFor, r.key)
	if at < 0 {
		return r
	}
	change := m.WaitsFor[at]
	r.input = change.Input
	if r.isOvertakenBy(change, m) {
		r.earlier = r.earlier.Union(r.alike)
		r.revision, r.alike = change.id(), sets.New(change.id())
		r.earlier.Delete(r.revision)
		c.begin(r, m)
	} else if !m.isNewTarget {
		r.alike.Insert(change.id())
	}
	if change.rank == cameOrWent && m.rollout != r && r.stageEnd == 0 {
		r.gatheredAt = time.Now().Add(gatherDelay)
	}
	return r
}

// isOvertakenBy reports whether a member shows that a newer change has come.
func (r *rollout) isOvertakenBy(change Change, m *member) bool {
	// One that joins late, as after a pause, may only now have seen the very change that has halted.
	hasNewTarget := m.isNewTarget && (m.rollout == r || r.summary.State != status.RolloutHalted)
	hasHadOtherTarget := r.isCurrent(m.turn()) && m.turn().Target != m.Target
	return hasNewTarget && !r.alike.Has(change.id()) || hasHadOtherTarget && change.id() != r.revision
}

// likelierFirst keeps the workloads that one change concerns in one rollout, although each may have seen other inputs
// change too. It compares resource versions only as a last guess.
func (c *Coordinator) likelierFirst(a, b Change) int {
	first := func(is func(Change) bool) int {
		switch {
		case is(a) == is(b):
			return 0
		case is(a):
			return -1
		}
		return 1
	}
	return cmp.Or(
		first(func(change Change) bool { return c.rollouts[change.key] != nil }),
		cmp.Compare(a.rank, b.rank),
		first(func(change Change) bool { return len(c.readers[change.key]) > 1 }),
		cmp.Compare(len(b.ResourceVersion), len(a.ResourceVersion)), cmp.Compare(b.ResourceVersion, a.ResourceVersion),
	)
}

// begin starts a rollout, or starts it over, for the first member that has seen the change.
func (c *Coordinator) begin(r *rollout, first *member) {
	r.began, r.stageEnd = time.Now(), 0
	for m := range r.members {
		m.isPlaceStale, m.failure = true, nil
		m.revoke()
		if !m.needsTurn() {
			c.move(m, nil)
		}
	}
	for m := range c.readers[r.key] {
		if m.rollout == nil && !m.needsTurn() && r.isCurrent(m.turn()) {
			c.move(m, r)
		}
		if m != first && !r.wasSeenBy(m) {
			r.unheard.Insert(m)
			m.unheardIn = append(m.unheardIn, r.key)
			c.requeue(m.Key, 0)
		}
	}
}

func (r *rollout) wasSeenBy(m *member) bool {
	read := m.asRead(r.input)
	return read.Revision == r.input.Revision && read.statusRevision == r.input.statusRevision
}

// hear notes a pass that began at that time.
func (c *Coordinator) hear(m *member, began time.Time) {
	for _, key := range m.unheardIn {
		r := c.rollouts[key]
		if r != nil && r.unheard.Has(m) && (!began.Before(r.began) || r.wasSeenBy(m)) {
			r.unheard.Delete(m)
			c.reviewSoon(r)
		}
	}
	m.unheardIn = slices.DeleteFunc(m.unheardIn, func(key inputKey) bool {
		return c.rollouts[key] == nil || !c.rollouts[key].unheard.Has(m)
	})
}

// resume gives a member back what an earlier process has left of its turn.
func (c *Coordinator) resume(m *member, r *rollout) {
	failure := r.summary.FirstFailure
	hasFailed := failure != nil && failure.Workload == m.Name && r.summary.Revision == r.revision
	switch {
	case !m.needsTurn():
	case r.isCurrent(m.Turn) && m.Turn.Target == m.Target:
		c.giveForGood(m, m.Turn)
	case hasFailed && !r.hasTested(m.Turn):
		// It has failed before any child could show its turn.
		c.giveForGood(m, r.newTurn(m, watchWorkload, time.Now()))
	}
	if hasFailed {
		m.failure = failure
	}
}

func (c *Coordinator) give(m *member, turn Turn) {
	m.isGranted, m.hasBegun, m.isFirm, m.grant = true, false, false, turn
	m.isEndUnknown, m.isReady, m.since, m.failure, m.place = true, false, time.Time{}, nil, place{}
	c.requeue(m.Key, 0)
}

// giveForGood gives a turn that no halt or pause takes back.
func (c *Coordinator) giveForGood(m *member, turn Turn) {
	c.give(m, turn)
	m.isFirm = true
}

func (c *Coordinator) move(m *member, r *rollout) {
	if m.rollout != r {
		if m.rollout != nil {
			m.rollout.members.Delete(m)
			c.reviewSoon(m.rollout)
		}
		m.rollout, m.place, m.failure = r, place{}, nil
	}
	if r != nil {
		r.members.Insert(m)
		c.reviewSoon(r)
	}
}

// remove ends a rollout.
func (c *Coordinator) remove(r *rollout) {
	if r.timer != nil {
		r.timer.Stop()
	}
	for m := range r.members {
		m.rollout, m.failure = nil, nil
	}
	c.show(r, status.Rollout{}, nil)
	discard(c.hosted, r.host, r)
	delete(c.rollouts, r.key)
}
