package plan

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/phaseline/phaseline/internal/cli/terminal"
	"github.com/phaseline/phaseline/internal/engine/outcome"
	"github.com/phaseline/phaseline/internal/engine/rollout"
)

// rolloutsOf is never nil, so that it is an array in JSON.
func rolloutsOf(s *simulation) []rollout.Forecast {
	rollouts := append([]rollout.Forecast{}, s.rollouts...)
	slices.SortStableFunc(rollouts, func(a, b rollout.Forecast) int {
		return strings.Compare(a.Input.String(), b.Input.String())
	})
	return rollouts
}

func printRollout(out io.Writer, r rollout.Forecast, paint terminal.Painter) {
	headline := fmt.Sprintf("The change from %s rolls out in %d stage(s)", r.Input, len(r.Stages))
	if r.IsPaused {
		headline += ", once its rollouts are resumed"
	}
	fmt.Fprintln(out, paint(terminal.Bold, headline))
	for i, stage := range r.Stages {
		fmt.Fprintf(out, "  %d. %s\n", i+1, terminal.Plain(outcome.List(stage, ", ")))
	}
	if r.Warning != "" {
		fmt.Fprintln(out, " ", paint(terminal.Yellow, "! "+r.Warning))
	}
}
