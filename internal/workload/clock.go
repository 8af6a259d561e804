package workload

import (
	"encoding/json"
	"hash/maphash"
	"slices"
	"time"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/phaseline/phaseline/internal/engine/child"
	"github.com/phaseline/phaseline/internal/engine/outcome"
	"github.com/phaseline/phaseline/internal/kube/object"
)

// clock is the time as an input of a workload's render.
//
// A render may put the time into a field, a name or a message, and each of its writes would then bring a pass that
// writes again. So when a render comes out otherwise for no reason but the time, the clock is stopped. It moves on with
// any other input, at the next resync, and at a time that the render has asked to be requeued at.
type clock struct {
	// The render gave output, at the time now, from inputs.
	now            time.Time
	inputs, output uint64

	isStopped bool
	// due is when it moves on by itself, and ticks counts how often it has.
	due   time.Time
	ticks int
}

// reading is one render as the clock sees it.
type reading struct {
	// at is the time that the render was given, and until the time that it has asked to be requeued at, if any.
	at, until      time.Time
	inputs, output uint64
}

// timeFor returns the time for a render.
func (c *clock) timeFor(present time.Time) time.Time {
	if c.isStopped && present.Before(c.due) {
		return c.now
	}
	return present
}

// accept reports whether a render counts. If not, it has to be done again, at the time that timeFor now gives.
func (c *clock) accept(r reading, resync time.Duration) bool {
	isDue, isNews := !r.at.Before(c.due), r.inputs != c.inputs
	switch {
	case isDue:
		c.isStopped, c.due, c.ticks = false, r.at.Add(resync), c.ticks+1
	case isNews && c.isStopped:
		c.isStopped = false
		return false
	case isNews:
		c.due = r.at.Add(resync)
	case r.output != c.output && !c.isStopped:
		c.isStopped = true
		return false
	case r.output != c.output:
		// It differs at the same time too, so the cause was something else.
		c.isStopped = false
	}
	c.now, c.inputs, c.output = r.at, r.inputs, r.output
	if r.until.After(r.at) && r.until.Before(c.due) {
		c.due = r.until
	}
	return true
}

// onClock runs a render with the time that it is to see.
func (p *Pass) onClock(render func()) reading {
	present, requeueAt := p.Now, p.requeueAt
	defer func() {
		p.Now = present
		p.RequeueAt(requeueAt)
	}()
	p.Now, p.requeueAt = p.memory.clock.timeFor(present), time.Time{}
	render()
	return reading{at: p.Now, until: p.requeueAt}
}

// checkClock supersedes a pass whose render was given the wrong time. rendered is nil if that has failed.
func (p *Pass) checkClock(r reading, rendered *Rendered, failure error) error {
	c := &p.memory.clock
	if rendered == nil {
		rendered = &Rendered{Err: failure}
	}
	if slices.ContainsFunc(rendered.Prepared, func(c child.Prepared) bool { return c.Evolves }) && !c.isStopped {
		// Such a render says that it changes by itself, and keeps its own schedule.
		c.inputs = 0
		return nil
	}
	r.inputs, r.output = p.digestInputs(rendered), digestOutput(rendered)
	if !c.accept(r, p.reconciler.resync()) {
		return outcome.Supersede("the render of %s depends on the time", p.Owner.Ref)
	}
	if c.isStopped {
		p.RequeueAt(c.due)
	}
	return nil
}

var clockSeed = maphash.MakeSeed()

// digestInputs leaves out what the workload writes to, or its own writes would move the clock.
func (p *Pass) digestInputs(rendered *Rendered) uint64 {
	written := map[object.ID]bool{p.Owner.ID: true}
	for _, c := range rendered.Prepared {
		written[c.Ref.ID] = true
	}
	for _, patch := range rendered.Patches {
		written[object.RefTo(patch.Before).ID] = true
	}
	type read struct {
		object.ID
		version string
	}
	sum := maphash.String(clockSeed, p.Content+p.calls.Revision()+p.otherInputs)
	for ref, version := range p.inputs.Snapshot() {
		if !written[ref.ID] {
			sum += maphash.Comparable(clockSeed, read{ref.ID, version})
		}
	}
	return sum
}

// digestOutput stands for all of a render that reaches the cluster.
func digestOutput(rendered *Rendered) uint64 {
	var hash maphash.Hash
	hash.SetSeed(clockSeed)
	// Neither fails: a hash takes any write, and the bodies came out of a JSON decoder.
	encode := func(value any) { _ = json.NewEncoder(&hash).Encode(value) }
	encode([]any{rendered.Warnings, outcome.Of(rendered.Err).Message})
	for _, c := range rendered.Prepared {
		// The digest is needed anyway, but leaves out the ceded fields.
		_, _ = hash.WriteString(c.Digest() + outcome.Of(c.Fault).Message)
		if len(c.Ceded) > 0 {
			encode(c.Body.Object)
		}
	}
	for _, patch := range rendered.Patches {
		difference, _ := client.MergeFrom(patch.Before).Data(patch.After) // The mutate phase reports the error.
		encode(difference)
	}
	return hash.Sum64()
}
