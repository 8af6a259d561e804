package plan

import (
	"fmt"
	"io"
	"strings"

	"github.com/phaseline/phaseline/internal/cli/terminal"
	"github.com/phaseline/phaseline/internal/engine/outcome"
)

var signs = map[Action]struct {
	sign   string
	colour terminal.Colour
}{
	Create: {"+", terminal.Green}, Update: {"~", terminal.Yellow}, Replace: {"!", terminal.Red},
	Adopt: {"=", terminal.Dim}, Prune: {"-", terminal.Red}, Unknown: {"?", terminal.Yellow},
}

// Print writes the changes by workload, each with its diff unless only a summary is wanted, and then the counts.
func (p *Plan) Print(out io.Writer, withDiffs bool) error {
	var text strings.Builder
	paint := terminal.PainterFor(out)
	for i, c := range p.Changes {
		if i == 0 || c.Workload != p.Changes[i-1].Workload {
			fmt.Fprintln(&text, paint(terminal.Bold, c.Workload.String()))
		}
		fmt.Fprintln(&text, " ", paint(signs[c.Action].colour, signs[c.Action].sign+" "+c.headline()))
		if withDiffs {
			printDiff(&text, c.Diff, paint)
		}
	}
	for _, r := range p.Rollouts {
		printRollout(&text, r, paint)
	}
	for _, remark := range p.Unknown {
		line := fmt.Sprintf("? %s is unknown until applied: %s", remark.Workload, remark.Message)
		fmt.Fprintln(&text, paint(terminal.Yellow, line))
	}
	for _, changed := range p.ChangedDefaults {
		fmt.Fprintln(&text, paint(terminal.Yellow, "* A default has changed for "+changed.headline()))
		fmt.Fprintln(&text, "  To keep the old behaviour:", terminal.Plain(changed.Edit))
	}
	if text.Len() > 0 {
		text.WriteString("\n")
	}
	fmt.Fprintln(&text, p.summary())
	_, err := io.WriteString(out, text.String())
	return err
}

func (c Change) headline() string {
	line := fmt.Sprintf("%s %s", c.Action, c.Object)
	switch {
	case c.Action == Unknown:
		return c.Object.String() + " is unknown until applied"
	case len(c.Pods) > 0:
		return line + ", which restarts the pods " + outcome.List(c.Pods, ", ")
	case c.Restarts:
		return line + ", which restarts its pods"
	}
	return line
}

func printDiff(out io.Writer, diff string, paint terminal.Painter) {
	colours := map[byte]terminal.Colour{'+': terminal.Green, '-': terminal.Red, '@': terminal.Dim}
	_, hunks, _ := strings.Cut(diff, "+++ planned\n")
	for line := range strings.Lines(hunks) {
		fmt.Fprintln(out, "     ", paint(colours[line[0]], strings.TrimSuffix(line, "\n")))
	}
}

func countIfAny(count int, what string) string {
	if count == 0 {
		return ""
	}
	return fmt.Sprintf(", %d %s", count, what)
}

func (p *Plan) summary() string {
	s := p.Summary
	switch {
	case len(p.Changes) > 0:
	case len(p.Errors) > 0:
		return "No changes could be planned."
	case len(p.Unknown) > 0:
		return "No known changes."
	default:
		return "No changes."
	}
	line := fmt.Sprintf("Plan: %d to create, %d to change, %d to prune", s.Create, s.Change, s.Prune) +
		countIfAny(s.Replace, "to replace") + countIfAny(s.Adopt, "to adopt") + countIfAny(s.Unknown, "unknown")
	if s.Restart == 0 {
		return fmt.Sprintf("%s, in %d workload(s). No pod restarts.", line, s.Workloads)
	}
	return fmt.Sprintf("%s, in %d workload(s). The pods of %d object(s) restart.", line, s.Workloads, s.Restart)
}
