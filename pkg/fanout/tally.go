package fanout

import (
	"cmp"
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/phaseline/phaseline/apis/status"
	"github.com/phaseline/phaseline/internal/engine/outcome"
	"github.com/phaseline/phaseline/internal/kube/object"
	"github.com/phaseline/phaseline/internal/workload"
	"github.com/phaseline/phaseline/pkg/phaseline"
)

// maxWarnings bounds the warnings that sources add to a parent's status.
const maxWarnings = 20

// Tally sums up the sources of a parent.
type Tally[S any] struct {
	// Spec is that of the assignment.
	Spec S
	// Selected counts the sources that are, and Ready those of them that are done.
	Selected, Ready int
	// Unready has every source that is not done, in order of name.
	Unready []Unready
}

// Unready is how the latest pass of a source has ended. Its Ref has no version.
type Unready struct {
	Source phaseline.Ref
	phaseline.Outcome
	// Summary is the message with the names of parent and source, as the source's event has it.
	Summary string
}

// Tally sums up the sources, after Assign. Until each has had a pass under the assignment, its error postpones the
// parent's pass, so that the status never shows half a count. The result also becomes the Facts of the pass.
func (f *FanOut[P, S]) Tally(req *phaseline.Request[P]) (Tally[S], error) {
	pass := passOf(req)
	f.mu.Lock()
	defer f.mu.Unlock()
	g := f.groups[pass.Owner.Key()]

	tally := Tally[S]{Spec: g.assigned.Spec}
	var unready []object.ID
	warnings := sets.New[string]()
	isAwaiting := false
	for source, m := range g.members {
		isAwaiting = isAwaiting || m.isAwaited
		pass.Drift = append(pass.Drift, m.drift...)
		pass.kept = append(pass.kept, m.kept...)
		warnings.Insert(m.record.Warnings...)
		if m.isSelected {
			tally.Selected++
		}
		if m.end.State != outcome.Done {
			unready = append(unready, source)
		} else if m.isSelected {
			tally.Ready++
		}
	}
	if isAwaiting {
		return Tally[S]{}, outcome.Postpone("the sources are being reconciled")
	}

	var unreadyChildren []status.UnreadyChild
	slices.SortFunc(unready, object.ID.Compare)
	for _, source := range unready {
		m := g.members[source]
		tally.Unready = append(tally.Unready,
			Unready{refTo(source), phaseline.OutcomeOf(m.end), summary(g.owner.ID, source, m.end)})
		unreadyChildren = append(unreadyChildren, m.unreadyChildren(source)...)
	}
	pass.Unready = workload.ListUnready(unreadyChildren, true)
	pass.record.Warnings = sets.List(warnings)[:min(len(warnings), maxWarnings)]
	if finished := g.finishedJobs(); !slices.Equal(finished, pass.record.FinishedJobs) {
		pass.record.FinishedJobs = finished
		// The next pass tells the sources that their Jobs are on record.
		g.requeueParent(tallyDelay)
	}
	g.forgetKinds(&pass.record)
	pass.record.RolloutTurn = g.rolloutTurn(pass.record.RolloutTurn)
	pass.Facts = tally
	return tally, nil
}

// rolloutTurn speaks for the sources that wait for their turns, since they have no status of ours.
func (g *group[S]) rolloutTurn(stored *status.RolloutTurn) *status.RolloutTurn {
	var waiting []object.ID
	for source, m := range g.members {
		switch {
		case m.record.RolloutTurn != nil:
			waiting = append(waiting, source)
		case m.isWithheld:
			// It has yet to be told its place, as after a restart.
			return stored
		}
	}
	if len(waiting) == 0 {
		return nil
	}
	first := slices.MinFunc(waiting, object.ID.Compare)
	turn := *g.members[first].record.RolloutTurn
	turn.Message = fmt.Sprintf("%s: %s", first, turn.Message)
	if len(waiting) > 1 {
		turn.Message += fmt.Sprintf("; %d more sources wait", len(waiting)-1)
	}
	return &turn
}

// unreadyChildren names the source itself where its list is not complete.
func (m *member) unreadyChildren(source object.ID) []status.UnreadyChild {
	list := cmp.Or(m.record.UnreadyChildren, &status.UnreadyChildren{})
	if list.Complete {
		return list.Items
	}
	return append(slices.Clip(list.Items), status.UnreadyChild{Source: source.String(), State: status.ChildUnknown})
}

// summary says whose outcome it is. That comes last for a refusal, which begins with the field or child to mend.
func summary(parent, source object.ID, end outcome.Outcome) string {
	const limit = workload.MaxEventMessage
	names := fmt.Sprintf("%s for %s", parent, source)
	if end.Reason != outcome.ReasonRejected {
		return workload.Shorten(names+": "+end.Message, limit)
	}
	suffix := workload.Shorten("; in "+names, limit/2)
	return workload.Shorten(end.Message, limit-len(suffix)) + suffix
}
