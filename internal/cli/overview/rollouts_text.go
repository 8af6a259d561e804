package overview

import (
	"fmt"
	"strings"

	"github.com/phaseline/phaseline/apis/status"
	"github.com/phaseline/phaseline/internal/cli/terminal"
)

const barWidth = 30

var rolloutLooks = map[status.RolloutState]State{
	status.RolloutProgressing: Waiting, status.RolloutPaused: Waiting,
	status.RolloutHalted: Failed, status.RolloutComplete: Ready,
}

// Text returns the rollouts for people. A bar is of use only on a terminal.
func (r *Rollouts) Text(paint terminal.Painter, withBars bool) string {
	if r.IsUnknown() {
		return "The workloads that you may list show no rollout.\n"
	}
	if len(r.Items) == 0 {
		return "No rollout is under way.\n"
	}
	sharers := map[status.RolloutInput]int{}
	for _, item := range r.Items {
		sharers[item.Input]++
	}
	t := &tree{paint: paint}
	for _, item := range r.Items {
		name := item.Input.String()
		if sharers[item.Input] > 1 {
			name += ", for " + item.Controller
		}
		t.rollout(name, item, withBars)
	}
	return t.String()
}

func progressOf(r status.Rollout) string {
	state := strings.ToLower(string(r.State))
	if r.State != status.RolloutComplete && r.Stage > 0 {
		state += fmt.Sprintf(" at stage %d of %d", r.Stage, r.Stages)
	}
	return state
}

// stoppedRollouts has a note for each that will not go on by itself. The workload that reports it may well be ready.
func stoppedRollouts(reported []status.Rollout) (notes []string) {
	for _, r := range reported {
		if r.State == status.RolloutHalted || r.State == status.RolloutPaused {
			notes = append(notes, fmt.Sprintf("the rollout of %s is %s", r.Input, progressOf(r)))
		}
	}
	return notes
}

func (t *tree) rollout(name string, r status.Rollout, withBar bool) {
	look := rolloutLooks[r.State]
	progress := t.paint(looks[look].colour, progressOf(r))
	fmt.Fprintf(t, "%s %s: %s\n", t.sign(look), t.paint(terminal.Bold, name), progress)

	counts := fmt.Sprintf("%d updated, %d failed, %d waiting", r.Updated, r.Failed, r.Waiting)
	switch {
	case r.Revision == "":
		counts = fmt.Sprintf("at least %d waiting", r.Waiting)
	case withBar:
		counts = t.bar(r) + "  " + counts
	}
	fmt.Fprintln(t, "  "+counts)
	if f := r.FirstFailure; f != nil {
		fmt.Fprintln(t, "  "+t.paint(terminal.Red, fmt.Sprintf("%s: %s: %s", f.Workload, f.Reason, f.Message)))
	}
	if r.Message != "" {
		fmt.Fprintln(t, "  "+t.paint(terminal.Yellow, "! "+r.Message))
	}
}

// bar shows even one workload in a thousand, and is full only when none is left.
func (t *tree) bar(r status.Rollout) string {
	counts := []int{int(r.Updated), int(r.Failed), int(r.Waiting)}
	total, cells, widest := max(1, counts[0]+counts[1]+counts[2]), make([]int, len(counts)), 0
	left := barWidth
	for i, count := range counts {
		cells[i] = max(count*barWidth/total, min(count, 1))
		left -= cells[i]
		if count > counts[widest] {
			widest = i
		}
	}
	cells[widest] += left
	return t.paint(terminal.Green, strings.Repeat("█", cells[0])) +
		t.paint(terminal.Red, strings.Repeat("✗", cells[1])) +
		t.paint(terminal.Dim, strings.Repeat("░", cells[2]))
}
