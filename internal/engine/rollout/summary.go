package rollout

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/api/equality"

	"github.com/phaseline/phaseline/apis/status"
	"github.com/phaseline/phaseline/internal/engine/metrics"
)

// countDelay gathers the turns of many workloads into one write of the counts.
const countDelay = time.Second

var reasons = map[status.RolloutState]string{
	status.RolloutProgressing: status.ReasonRolloutWaiting,
	status.RolloutPaused:      status.ReasonRolloutPaused,
	status.RolloutHalted:      status.ReasonRolloutHalted,
}

// report tells the host, the waiting workloads and the metrics how the rollout stands, and ends it if it is complete.
func (v *review) report() {
	summary, waiters := v.summarize(), v.waiters()
	host, isInput := v.chooseHost(waiters)
	isComplete := summary.State == status.RolloutComplete
	v.assignPlaces(summary, waiters)

	fleet := summary.Updated + summary.Waiting + summary.Failed
	if isComplete && isInput && fleet > 0 {
		v.finished[host] = summary
	}
	// A workload that is alone with a change says all about it in its own status.
	if isComplete || !isInput && fleet == 1 && summary.Waiting == 0 {
		summary = status.Rollout{}
	}
	v.publish(summary, host)

	counts := map[string]int{}
	for _, m := range waiters {
		counts[m.Key.Controller]++
	}
	v.show(v.rollout, summary, counts)
	if isComplete {
		if isInput {
			v.requeue(host, 0)
		}
		v.remove(v.rollout)
	}
}

func (v *review) summarize() status.Rollout {
	stage, _ := stageOf(v.sizes, len(v.testers))
	summary := status.Rollout{
		Input: v.input.forStatus(), Revision: v.revision, Controller: v.summary.Controller, State: v.state(),
		Stage: int32(stage), Stages: int32(len(v.sizes)),
		Updated: int32(len(v.testers) + v.untested - len(v.failures)),
		Waiting: int32(len(v.line.staged) + len(v.line.rest)), Failed: int32(len(v.failures)),
	}
	if len(v.line.rest) > 0 || len(v.sizes) == 0 {
		summary.Stages++
	}
	if summary.Waiting == 0 {
		summary.Stage = summary.Stages
	}
	if summary.Controller == "" {
		for m := range v.members {
			summary.Controller = max(summary.Controller, m.Key.Controller)
		}
	}
	if len(v.failures) > 0 {
		summary.FirstFailure = v.failures[0].failure
	}
	switch {
	case v.problem != nil:
		summary.Message = v.problem.Error()
	case v.lacksToken:
		summary.Message = "the next turn waits for the rate limit"
	}
	return summary
}

// chooseHost returns who reports on the rollout: its input if that can, and otherwise one of its members. A failure is
// then shown on the failed workload itself, since the owner of another may have no right to read it.
func (v *review) chooseHost(waiters []*member) (host Key, isInput bool) {
	for name, kind := range v.controllers {
		key := Key{name, v.input.Key()}
		if !v.input.IsProgram && kind.Kind == v.input.GroupKind() && v.roll.seen.Has(key) {
			return key, true
		}
	}
	switch {
	case len(v.failures) > 0:
		return v.failures[0].Host, false
	case len(waiters) > 0:
		return waiters[len(waiters)-1].Host, false
	case v.roll.seen.Has(v.host):
		return v.host, false
	}
	for m := range v.members {
		return m.Host, false
	}
	return Key{}, false
}

// assignPlaces requeues the workloads whose condition has to change.
func (v *review) assignPlaces(summary status.Rollout, waiters []*member) {
	for i, m := range waiters {
		p := m.place
		if p.reason == "" || m.isPlaceStale {
			p = place{
				input: summary.Input, stage: int(summary.Stages), stages: int(summary.Stages),
				position: len(v.testers) + v.untested + i + 1, fleet: len(v.testers) + v.untested + len(waiters),
			}
			if i < len(v.line.staged) {
				p.stage, _ = stageOf(v.sizes, len(v.testers)+i+1)
			}
		}
		p.reason, m.isPlaceStale = reasons[summary.State], false
		if p != m.place {
			m.place = p
			v.requeue(m.Key, 0)
		}
	}
}

// publish hands a summary to its host, and warns of a new halt.
func (v *review) publish(summary status.Rollout, host Key) {
	before := v.summary
	if summary.State == "" {
		host = Key{}
	}
	if host != v.host && v.host != (Key{}) {
		discard(v.hosted, v.host, v.rollout)
		v.requeue(v.host, 0)
	}
	switch {
	case host == Key{}:
	case host != v.host || summary.State != before.State || summary.Revision != before.Revision:
		insert(v.hosted, host, v.rollout)
		v.requeue(host, 0)
	case !equality.Semantic.DeepEqual(before, summary):
		v.requeue(host, countDelay)
	}
	v.host = host

	wasHalted := before.State == status.RolloutHalted
	switch isHalted := summary.State == status.RolloutHalted; {
	case isHalted && (!wasHalted || before.Revision != summary.Revision):
		failure := summary.FirstFailure
		message := fmt.Sprintf("The rollout of %s has halted, and %d more wait: %s: %s",
			summary.Input, summary.Waiting, failure.Workload, failure.Message)
		v.controllers[v.failures[0].Key.Controller].Warn(v.input, status.ReasonRolloutHalted, message)
	case wasHalted && !isHalted:
		// Workloads in other rollouts may have been held by this one.
		v.reviewAllSoon()
	}
}

// show replaces the summary, also in the metrics.
func (c *Coordinator) show(r *rollout, summary status.Rollout, waiting map[string]int) {
	metrics.ShowRollout(r.summary, summary)
	for name := range c.controllers {
		if more := waiting[name] - r.waiting[name]; more != 0 {
			metrics.AddWaitingForRollouts(name, more)
		}
	}
	r.summary, r.waiting = summary, waiting
}

// recall takes up the rollouts that an earlier process has left in a status.
func (c *Coordinator) recall(host Key, stored []status.Rollout) {
	for _, summary := range stored {
		in := inputOf(summary.Input)
		if summary.State == status.RolloutComplete || c.rollouts[in.key()] != nil {
			continue
		}
		r := c.newRollout(in, summary.Revision)
		r.host = host
		insert(c.hosted, host, r)
		c.show(r, summary, nil)
		c.beginRollCall()
		c.reviewSoon(r)
		for m := range c.readers[r.key] {
			if r.isCurrent(m.Turn) {
				// Only a pass reads the controls of a program, and only once it has a rollout.
				c.requeue(m.Key, 0)
			}
		}
	}
}

// summaries returns the rollouts that a workload has to report.
func (c *Coordinator) summaries(host Key, stored []status.Rollout) []status.Rollout {
	if len(stored)+len(c.hosted[host]) == 0 && c.finished[host].State == "" {
		return nil
	}
	latest := map[status.RolloutInput]status.Rollout{}
	for _, summary := range append(slices.Clip(stored), c.finished[host]) {
		if summary.State == status.RolloutComplete {
			latest[summary.Input] = summary
		}
	}
	for r := range c.hosted[host] {
		latest[r.summary.Input] = *r.summary.DeepCopy()
	}
	return slices.SortedFunc(maps.Values(latest), func(a, b status.Rollout) int {
		return cmp.Compare(a.Input.String(), b.Input.String())
	})
}
