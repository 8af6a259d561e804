package rollout

import (
	"maps"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/util/sets"
)

// A process that has just started does not know which workloads have had their turns, or have failed. So no turn is
// given until each workload has had a pass. The same holds for the sources of a parent that has just been assigned.

// listRetry is the pause after workloads could not be listed. Their controller reports why.
const listRetry = time.Second

type rollCall struct {
	// seen are the workloads that have had a pass.
	seen sets.Set[Key]
	// expected has the host of each that has yet to, and expectedBy is its reverse.
	expected   map[Key]Key
	expectedBy map[Key]sets.Set[Key]
	// unlisted are the parents whose sources are not all known.
	unlisted sets.Set[Key]

	hasBegun, isListed, isComplete bool
}

func newRollCall() rollCall {
	return rollCall{
		seen: sets.New[Key](), unlisted: sets.New[Key](),
		expected: map[Key]Key{}, expectedBy: map[Key]sets.Set[Key]{},
	}
}

// lacksSourcesOf reports whether a parent may have sources that have not been heard.
func (r *rollCall) lacksSourcesOf(host Key) bool {
	return r.unlisted.Has(host) || len(r.expectedBy[host]) > 0
}

// Expect announces a source.
func (c *Coordinator) Expect(source, parent Key) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.expect(source, parent)
}

func (c *Coordinator) expect(key, host Key) {
	if !c.roll.seen.Has(key) {
		c.roll.expected[key] = host
		insert(c.roll.expectedBy, host, key)
	}
}

// SetListed says whether all sources of a parent have been announced. Until then its rollouts stand still.
func (c *Coordinator) SetListed(parent Key, isListed bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	switch {
	case !isListed:
		c.roll.unlisted.Insert(parent)
	case c.roll.unlisted.Has(parent):
		c.roll.unlisted.Delete(parent)
		c.reviewAllSoon()
	}
}

// Skip is for a workload whose pass could not start.
func (c *Coordinator) Skip(key Key) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.stopExpecting(key)
	if m := c.members[key]; m != nil {
		c.hear(m, time.Now())
	}
}

func (c *Coordinator) answer(key Key) {
	c.roll.seen.Insert(key)
	c.stopExpecting(key)
}

func (c *Coordinator) strikeOff(key Key) {
	c.roll.seen.Delete(key)
	c.roll.unlisted.Delete(key)
	c.stopExpecting(key)
	for r := range c.hosted[key] {
		c.reviewSoon(r)
	}
}

func (c *Coordinator) stopExpecting(key Key) {
	host, isExpected := c.roll.expected[key]
	if !isExpected {
		return
	}
	delete(c.roll.expected, key)
	if len(c.roll.expected) == 0 {
		c.roll.expected = map[Key]Key{} // A map keeps its room, and this one has had every source.
	}
	discard(c.roll.expectedBy, host, key)
	if host != key && !c.roll.lacksSourcesOf(host) {
		c.reviewAllSoon()
	}
	c.endRollCall()
}

// beginRollCall is put off until there is a rollout, which most terms never see.
func (c *Coordinator) beginRollCall() {
	if !c.roll.hasBegun && !c.isStopped {
		c.roll.hasBegun = true
		go c.listWorkloads(c.term, slices.Collect(maps.Values(c.controllers)))
	}
}

func (c *Coordinator) listWorkloads(t *term, controllers []*controller) {
	var keys []Key
	var failed []*controller
	for _, listed := range controllers {
		if listed.List == nil {
			continue
		}
		names, err := listed.List()
		if err != nil {
			failed = append(failed, listed)
		}
		for _, name := range names {
			keys = append(keys, Key{listed.Name, name})
		}
	}

	c.mu.Lock()
	defer c.mu.Unlock()
	if c.term != t {
		return
	}
	for _, key := range keys {
		if !c.roll.seen.Has(key) {
			c.expect(key, key)
			// It may have gone since it was listed, and then nothing else would bring a pass.
			c.requeue(key, 0)
		}
	}
	if len(failed) > 0 {
		time.AfterFunc(listRetry, func() { c.listWorkloads(t, failed) })
		return
	}
	c.roll.isListed = true
	c.endRollCall()
}

func (c *Coordinator) endRollCall() {
	if c.roll.isComplete || !c.roll.isListed || len(c.roll.expected) > 0 {
		return
	}
	c.roll.isComplete = true
	for _, m := range c.members {
		c.place(m)
	}
	c.reviewAllSoon()
}

func (c *Coordinator) requeue(key Key, delay time.Duration) {
	c.controllers[key.Controller].Requeue(key.NamespacedName, delay)
}
