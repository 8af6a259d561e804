package overview

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/phaseline/phaseline/apis/status"
	"github.com/phaseline/phaseline/internal/cli/terminal"
)

func TestRolloutsAreFoundInRecords(t *testing.T) {
	plan := status.RolloutInput{APIVersion: "one.test/v1", Kind: "Plan", Namespace: "x", Name: "gold"}
	reports := func(controller string, state status.RolloutState) status.Record {
		return status.Record{Rollouts: []status.Rollout{{
			Input: plan, Revision: "r", Controller: controller, State: state,
			Stage: 2, Stages: 5, Updated: 3, Waiting: 9,
		}}}
	}
	waits := status.Record{RolloutTurn: &status.RolloutTurn{Input: plan, Reason: status.ReasonRolloutPaused}}
	const counts = "  3 updated, 0 failed, 9 waiting\n"

	for name, c := range map[string]struct {
		records []status.Record
		want    string
	}{
		"none": {[]status.Record{{}}, "No rollout is under way.\n"},
		"those that wait are in the counts already": {
			[]status.Record{waits, reports("a", status.RolloutProgressing)},
			"… Plan x/gold: progressing at stage 2 of 5\n" + counts,
		},
		"a report that two workloads have counts once": {
			[]status.Record{reports("a", status.RolloutProgressing), reports("a", status.RolloutHalted)},
			"✗ Plan x/gold: halted at stage 2 of 5\n" + counts,
		},
		"each controller has its own, and a halt comes first": {
			[]status.Record{reports("a", status.RolloutComplete), reports("b", status.RolloutHalted)},
			"✗ Plan x/gold, for b: halted at stage 2 of 5\n" + counts + "✓ Plan x/gold, for a: complete\n" + counts,
		},
		"it is not complete while one waits": {
			[]status.Record{reports("a", status.RolloutComplete), waits, waits},
			"… Plan x/gold: paused\n  at least 2 waiting\n",
		},
	} {
		found := &Rollouts{Items: rolloutsIn(c.records)}
		if diff := cmp.Diff(c.want, found.Text(terminal.PainterFor(nil), false)); diff != "" {
			t.Errorf("%s (-want +got):\n%s", name, diff)
		}
	}
}

func TestTheBarShowsEveryStateThatAnyWorkloadHas(t *testing.T) {
	for _, c := range []struct{ counts, cells [3]int }{
		{[3]int{0, 1, 999}, [3]int{0, 1, 29}},
		{[3]int{998, 1, 1}, [3]int{28, 1, 1}},
		{[3]int{3, 0, 9}, [3]int{7, 0, 23}},
		{[3]int{12, 0, 0}, [3]int{30, 0, 0}},
	} {
		found := &Rollouts{Items: []status.Rollout{{
			Revision: "r", Updated: int32(c.counts[0]), Failed: int32(c.counts[1]), Waiting: int32(c.counts[2]),
		}}}
		want := "\n  " + strings.Repeat("█", c.cells[0]) + strings.Repeat("✗", c.cells[1]) +
			strings.Repeat("░", c.cells[2]) + "  "
		if got := found.Text(terminal.PainterFor(nil), true); !strings.Contains(got, want) {
			t.Errorf("for %v, want %q in %q", c.counts, want, got)
		}
	}
}
