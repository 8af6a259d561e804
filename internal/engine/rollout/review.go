package rollout

import (
	"cmp"
	"slices"
	"time"

	"github.com/phaseline/phaseline/apis/status"
	"github.com/phaseline/phaseline/internal/engine/outcome"
)

// A review goes over all members of a rollout. Its delay gathers many passes, and grows with the fleet so that reviews
// take the same share of the time in any.
const (
	reviewDelay          = 10 * time.Millisecond
	reviewDelayPerMember = 100 * time.Microsecond
)

func (c *Coordinator) reviewSoon(r *rollout) {
	c.reviewBy(r, time.Now().Add(reviewDelay+time.Duration(len(r.members))*reviewDelayPerMember))
}

func (c *Coordinator) reviewAllSoon() {
	for _, r := range c.rollouts {
		c.reviewSoon(r)
	}
}

// reviewBy brings a review no later than that, unless it is zero.
func (c *Coordinator) reviewBy(r *rollout, at time.Time) {
	if at.IsZero() || !r.reviewAt.IsZero() && !at.Before(r.reviewAt) {
		return
	}
	r.reviewAt = at
	if r.timer != nil {
		r.timer.Reset(time.Until(at))
		return
	}
	r.timer = time.AfterFunc(time.Until(at), func() {
		c.mu.Lock()
		defer c.mu.Unlock()
		if r.reviewAt = (time.Time{}); c.rollouts[r.key] == r {
			c.review(r)
		}
	})
}

// review is one look at a rollout.
type review struct {
	*Coordinator
	*rollout
	now      time.Time
	controls Controls
	// wasPromoted is as of the start, since the turns that it gives change what it is told by.
	wasPromoted bool

	// testers have had their turns and are watched, and failures are those of them that halt the rollout.
	testers, failures []*member
	// untested counts the others that have had their turns.
	untested int
	line     line
	// sizes are those of the stages, and problem says why they are the usual ones.
	sizes   []int
	problem error
	// lacksToken is set if only the rate limit holds the next turn up.
	lacksToken bool
}

// review gives the turns that are due, and reports on the rollout.
func (c *Coordinator) review(r *rollout) {
	if !c.roll.isComplete || len(r.members) == 0 && c.roll.lacksSourcesOf(r.host) {
		return
	}
	v := &review{Coordinator: c, rollout: r, now: time.Now(), wasPromoted: r.isPromoted()}
	isAllHeard := len(r.unheard) == 0
	for m := range r.members {
		isAllHeard = isAllHeard && !c.roll.lacksSourcesOf(m.Host)
		controls := m.controlsOf(r.input)
		v.controls.IsPaused = v.controls.IsPaused || controls.IsPaused
		v.controls.Stages = max(v.controls.Stages, controls.Stages)
		v.mendTester(m)
	}
	if v.now.Before(r.gatheredAt) {
		c.reviewBy(r, r.gatheredAt)
		return
	}
	if !isAllHeard {
		return
	}
	v.count()
	if state := v.state(); state != status.RolloutHalted {
		v.mendOthers()
		if state == status.RolloutProgressing {
			v.advance()
		}
		v.count()
	}
	v.report()
}

// mendTester gives a turn to a workload that the change before this one has broken. It tests this one too.
func (v *review) mendTester(m *member) {
	if m.needsTurn() && !m.isPassedOver && v.hasTested(m.turn()) && m.isUnwell() {
		v.giveForGood(m, v.newTurn(m, m.turn().Watch, v.now))
	}
}

// isUnwell reports whether a tester, which has a further change pending, is known not to be ready.
func (m *member) isUnwell() bool {
	return m.Pods.State != outcome.Done || !m.turn().WatchesPods() && m.end.State != outcome.Done
}

// mendOthers gives a turn to the other workloads that an earlier change of the input may have broken: one that was
// rolled out to the end, or that came with their creation or their own edit.
func (v *review) mendOthers() {
	for _, m := range v.line.rest {
		at := indexOf(m.WaitsFor, v.key)
		hadEarlierChange := m.Turn.Input == v.key && m.Turn.Watch != "" ||
			at >= 0 && v.earlier.Has(m.WaitsFor[at].applied)
		if m.wasBroken && m.fitness() == broken && hadEarlierChange && !v.isHeldByAnother(m) {
			v.giveForGood(m, v.newTurn(m, "", v.now))
		}
	}
}

// count sorts the members.
func (v *review) count() {
	v.testers, v.failures, v.untested = nil, nil, 0
	var waiting []*member
	hasTester := false
	for m := range v.members {
		switch {
		case m.needsTurn() && !m.isPassedOver:
			waiting = append(waiting, m)
		case m.needsTurn():
		case m.turn().Watch == "" || m.isPaused() && m.failure == nil:
			v.untested++
		default:
			v.testers = append(v.testers, m)
			hasTester = hasTester || m.turn().Watch == watchWorkload
			v.reviewBy(v.rollout, m.judge(v.now, v.timing.Deadline))
			if m.failure != nil {
				v.failures = append(v.failures, m)
			}
		}
	}
	slices.SortFunc(v.failures, func(a, b *member) int {
		return cmp.Or(cmp.Compare(a.turn().At, b.turn().At), cmp.Compare(a.Name, b.Name))
	})
	v.line = lineUp(waiting, hasTester)
	v.sizes, v.problem = Stages(len(v.testers)+len(v.line.staged), v.controls.Stages)
}

func (v *review) waiters() []*member { return slices.Concat(v.line.staged, v.line.rest) }

// isUnstaged reports whether users want the change everywhere, whatever becomes of it.
func (v *review) isUnstaged() bool {
	return v.wasPromoted || v.controls.areStagesOff()
}

func (v *review) state() status.RolloutState {
	waiting := len(v.line.staged) + len(v.line.rest)
	isUnderWay := slices.ContainsFunc(v.testers, func(m *member) bool { return !m.isReady && !v.isUnstaged() })
	for m := range v.members {
		isUnderWay = isUnderWay || m.isGranted && m.isEndUnknown
	}
	switch {
	case len(v.failures) > 0 && !v.isUnstaged():
		return status.RolloutHalted
	case waiting > 0 && v.controls.IsPaused:
		return status.RolloutPaused
	case waiting > 0 || isUnderWay:
		return status.RolloutProgressing
	}
	return status.RolloutComplete
}

// advance gives the turns of the stage under way, or of the next if all before it have soaked.
func (v *review) advance() {
	given := len(v.testers)
	isOpen := v.isUnstaged() || given < v.stageEnd && len(v.line.staged) > 0
	if !isOpen && !v.haveSoaked() {
		return
	}
	room := len(v.line.staged)
	if !v.isUnstaged() {
		if !isOpen {
			_, v.stageEnd = stageOf(v.sizes, given+1)
		}
		room = v.stageEnd - given
	}
	v.giveTurns(v.line.staged, room, v.line.watch)
	if v.isUnstaged() || len(v.line.staged) == 0 {
		v.giveTurns(v.line.rest, len(v.line.rest), "")
	}
}

func (v *review) haveSoaked() bool {
	var soakedAt time.Time
	for _, m := range v.testers {
		if !m.isReady {
			return false
		}
		if end := m.since.Add(v.timing.Soak); end.After(soakedAt) {
			soakedAt = end
		}
	}
	if v.now.Before(soakedAt) {
		v.reviewBy(v.rollout, soakedAt)
		return false
	}
	return true
}

func (v *review) giveTurns(waiting []*member, room int, watched watch) {
	for _, m := range waiting {
		if room <= 0 {
			return
		}
		if !m.needsTurn() || v.isHeldByAnother(m) {
			continue
		}
		hasToken, retryAt := v.controllers[m.Key.Controller].bucket.take(v.now)
		if !hasToken {
			v.lacksToken = true
			v.reviewBy(v.rollout, retryAt)
			return
		}
		v.give(m, v.newTurn(m, watched, v.now))
		room--
	}
}

// isHeldByAnother reports whether a turn would also bring the change of an input whose rollout must not go on.
func (v *review) isHeldByAnother(m *member) bool {
	return slices.ContainsFunc(m.WaitsFor, func(change Change) bool {
		other := v.rollouts[change.key]
		isHalted := other != nil && other.summary.State == status.RolloutHalted
		return change.key != v.key && (isHalted || m.controlsOf(change.Input).IsPaused)
	})
}
