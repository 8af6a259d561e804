package workload

import (
	cryptorand "crypto/rand"
	"math/rand/v2"
	"time"

	"github.com/phaseline/phaseline/internal/cluster"
	"github.com/phaseline/phaseline/internal/object"
	"github.com/phaseline/phaseline/internal/outcome"
)

// chance is the time and the randomness of a render that users write. Such a render may put either into a name or
// a message, and each of its writes would then bring a pass that writes again. So it is given the same time and the same
// random numbers until the next resync, or until somebody else changes what it has read.
type chance struct {
	now      time.Time
	seed     [32]byte
	revision string
	// inputs are as the last pass has left them.
	inputs cluster.Snapshot
}

func (p *Pass[T]) steadyChance(revision string) {
	c := &p.memory.chance
	if c.revision != revision || p.Now.Sub(c.now) >= p.reconciler.resync() {
		*c = chance{now: p.Now, revision: revision}
		_, _ = cryptorand.Read(c.seed[:]) // It never fails.
	}
	steady := *p.Request
	steady.Now, steady.Rand = c.now, rand.NewChaCha8(c.seed)
	p.steady = &steady
}

// checkChance has the render done again, with a new chance, if an input is not as the last pass left it.
func (p *Pass[T]) checkChance() error {
	for ref, version := range p.memory.chance.inputs {
		if now, read := p.read[ref]; read && now != version {
			p.memory.chance = chance{}
			return outcome.Supersede("%s has changed", ref)
		}
	}
	return nil
}

func (p *Pass[T]) keepChance() {
	for _, written := range p.changes {
		for _, obj := range written {
			if _, wasRead := p.read[object.RefTo(obj)]; wasRead {
				p.read[object.RefTo(obj)] = obj.GetResourceVersion()
			}
		}
	}
	p.memory.chance.inputs = p.read
}
