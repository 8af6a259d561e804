package rollout

import (
	"cmp"
	"slices"

	"github.com/phaseline/phaseline/internal/engine/outcome"
)

// fitness says how well a waiting workload could show whether a change is good.
type fitness int

const (
	ready fitness = iota
	onlyPodsReady
	broken
)

func (m *member) fitness() fitness {
	switch {
	case m.Pods.State != outcome.Done:
		return broken
	case m.wasReady || !m.isEndUnknown && m.end.State == outcome.Done:
		// The part of the change that does not wait may have made it unready, and that has to count against the change.
		return ready
	}
	return onlyPodsReady
}

var orders = map[string]int{OrderFirst: -1, OrderLast: 1}

// line is the workloads that wait, in the order of their turns.
type line struct {
	// staged are those that can test the change, and watch is what of them.
	staged []*member
	watch  watch
	// rest come after all of those, and together.
	rest []*member
}

// lineUp orders the waiting workloads. hasTester says that one which was ready has had its turn.
//
// All may be unready for a reason that they share. Pods that are ready still have to be protected then, so they stand
// in for their workloads.
func lineUp(waiting []*member, hasTester bool) line {
	slices.SortFunc(waiting, func(a, b *member) int {
		if order := cmp.Or(int(a.fitness()-b.fitness()), orders[a.Order]-orders[b.Order]); order != 0 {
			return order
		}
		return cmp.Or(cmp.Compare(a.Name, b.Name), cmp.Compare(a.Key.Namespace, b.Key.Namespace))
	})
	worst, watched := ready, watchWorkload
	if !hasTester && len(waiting) > 0 && waiting[0].fitness() != ready {
		worst, watched = onlyPodsReady, watchPods
	}
	end := slices.IndexFunc(waiting, func(m *member) bool { return m.fitness() > worst })
	if end < 0 {
		end = len(waiting)
	}
	return line{staged: waiting[:end], watch: watched, rest: waiting[end:]}
}
