package rollout

import (
	"strings"
	"time"
)

// The annotation of a promotion stays on its input, and a revision can come back, as when a revert is undone. So the
// Mark of a child has the promotions that stood when it was written. Those are spent: they were for another change.

// Promotions has digests of PromotedAnnotation by input.
type Promotions map[inputKey]string

// Promote returns a value of PromotedAnnotation that no earlier promotion has had.
func Promote(revision string, now time.Time) string {
	return revision + "@" + now.UTC().Format(time.RFC3339Nano)
}

func (c Controls) promotes(revision string) bool {
	promoted, _, _ := strings.Cut(c.Promoted, "@")
	return promoted == revision
}

// Promotions returns those that stand, for the Mark of a child.
func (w *Workload) Promotions() Promotions {
	standing := Promotions{}
	if promoted := w.Program.Controls.Promoted; promoted != "" {
		standing[programKey] = digest(promoted)
	} else if spent, isKnown := w.Spent[programKey]; isKnown {
		// The controls of the program are read only during its rollouts.
		standing[programKey] = spent
	}
	for _, handle := range w.Inputs[:min(len(w.Inputs), maxMarkedInputs)] {
		if in := handle.Value(); in.Controls.Promoted != "" {
			standing[in.key()] = digest(in.Controls.Promoted)
		}
	}
	return standing
}

// isPromoted reports whether users have promoted the change that is now rolled out.
func (r *rollout) isPromoted() bool {
	isPromoted := false
	for m := range r.members {
		controls := m.controlsOf(r.input)
		if !controls.promotes(r.revision) {
			continue
		}
		if m.needsTurn() && indexOf(m.WaitsFor, r.key) >= 0 && m.Spent[r.key] == digest(controls.Promoted) {
			return false
		}
		isPromoted = true
	}
	return isPromoted
}
