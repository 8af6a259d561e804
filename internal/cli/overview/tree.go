package overview

import (
	"fmt"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/phaseline/phaseline/internal/cli/terminal"
)

const (
	// maxLines is the size from which a tree shows only one line for what is ready. If that is not enough, it shows
	// only one workload for each cause.
	maxLines = 150
	// maxCauses and maxExamples bound the list of causes, and the workloads that are named for each.
	maxCauses, maxExamples = 10, 3
)

var looks = map[State]struct {
	sign   string
	colour terminal.Colour
}{
	Ready: {"✓", terminal.Green}, Waiting: {"…", terminal.Yellow}, Failed: {"✗", terminal.Red},
	Unknown: {"?", terminal.Dim}, Pending: {"·", terminal.Dim},
}

type tree struct {
	strings.Builder
	paint terminal.Painter
	names names
	folds bool
}

// Tree returns the overview for people. Unless it is to be unfolded, a long one leaves out what says least.
func (o *Overview) Tree(paint terminal.Painter, unfolded bool) string {
	if o.Total == 0 {
		return "No workloads.\n"
	}
	objects, unready := 0, 0
	for _, w := range o.Workloads {
		w.walk(func(n *Node) {
			objects++
			if n.State != Ready && n != w {
				unready++
			}
		})
	}
	t := &tree{paint: paint, names: o.names, folds: !unfolded && objects > maxLines}
	causes := o.Causes
	if !unfolded {
		causes = causes[:min(len(causes), maxCauses)]
	}
	// The cause of a single workload is on its first line.
	if o.Total-o.Ready > 1 {
		t.causes(causes, len(o.Causes)-len(causes))
	}

	shown := o.Workloads
	if t.folds && len(o.Workloads)+unready > maxLines {
		shown = o.examples(causes)
	}
	for _, w := range shown {
		t.node(w, "", "", true)
	}
	if hidden := len(o.Workloads) - len(shown); hidden > 0 {
		fmt.Fprintln(t, t.paint(terminal.Dim, moreOf(hidden, len(shown) > 0)))
	}
	if t.Len() > 0 {
		fmt.Fprintln(t)
	}
	fmt.Fprintf(t, "Ready: %d of %d\n", o.Ready, o.Total)
	return t.String()
}

func moreOf(hidden int, followsOthers bool) string {
	if followsOthers {
		return fmt.Sprintf("and %d more, which --all shows", hidden)
	}
	return fmt.Sprintf("%d workloads, which --all shows", hidden)
}

// examples returns the first workload of each cause, and some of those that are ready but have a warning.
func (o *Overview) examples(causes []*SharedCause) (examples []*Node) {
	for _, cause := range causes {
		examples = append(examples, cause.first)
	}
	for _, w := range o.Workloads {
		if w.State == Ready && len(w.Notes) > 0 && len(examples) < len(causes)+maxCauses {
			examples = append(examples, w)
		}
	}
	return examples
}

func (t *tree) causes(causes []*SharedCause, hidden int) {
	fmt.Fprintln(t, t.paint(terminal.Bold, "Causes"))
	for _, cause := range causes {
		kind := t.names.ofKind(schema.GroupKind{Group: cause.Group, Kind: cause.Kind})
		fmt.Fprintf(t, "%5d %s %s: %s\n",
			len(cause.Workloads), t.sign(cause.State), kind, t.paint(looks[cause.State].colour, cause.Message))
		var named []string
		for _, id := range cause.Workloads[:min(len(cause.Workloads), maxExamples)] {
			named = append(named, t.names.of(id))
		}
		line := strings.Join(named, ", ")
		if more := len(cause.Workloads) - len(named); more > 0 {
			line += fmt.Sprintf(" and %d more", more)
		}
		fmt.Fprintln(t, "        "+t.paint(terminal.Dim, line))
	}
	if hidden > 0 {
		fmt.Fprintln(t, t.paint(terminal.Dim, moreOf(hidden, true)))
	}
	fmt.Fprintln(t)
}

func (t *tree) sign(state State) string { return t.paint(looks[state].colour, looks[state].sign) }

func (t *tree) node(n *Node, branch, indent string, isRoot bool) {
	name := t.paint("", t.names.of(n.ID))
	remark := n.Message
	if isRoot {
		name = t.paint(terminal.Bold, t.names.of(n.ID))
	}
	if n.Cause != nil && n.Cause.ID != n.ID {
		// Only the root names the cause. Below it, the tree shows the same.
		remark = ""
		if isRoot {
			remark = t.names.of(n.Cause.ID) + ": " + n.Cause.Message
		}
	}
	if remark != "" {
		name += ": " + t.paint(looks[n.State].colour, remark)
	}
	fmt.Fprintln(t, branch+t.sign(n.State), name)

	isFolded := t.folds && n.State == Ready
	trunk := indent + "│  "
	if len(n.Children) == 0 || isFolded {
		trunk = indent + "   "
	}
	for _, note := range n.Notes {
		fmt.Fprintln(t, trunk+t.paint(terminal.Yellow, "! "+note))
	}
	if !isFolded {
		t.phases(n, trunk)
		t.children(n, indent)
	}
}

func (t *tree) phases(n *Node, indent string) {
	var phases []string
	for _, phase := range n.Phases {
		text := t.sign(phase.State) + " " + t.paint(terminal.Dim, phase.Name)
		if phase.State == n.State && n.Reason != "" {
			text += t.paint("", " ("+n.Reason+")")
		}
		phases = append(phases, text)
	}
	if len(phases) > 0 {
		fmt.Fprintln(t, indent+strings.Join(phases, "  "))
	}
}

func (t *tree) children(n *Node, indent string) {
	for i, c := range n.Children {
		left := len(n.Children) - i
		switch {
		case t.folds && c.State == Ready && left > 1:
			fmt.Fprintf(t, "%s└─ %s %d more\n", indent, t.sign(Ready), left)
			return
		case left == 1:
			t.node(c, indent+"└─ ", indent+"   ", false)
		default:
			t.node(c, indent+"├─ ", indent+"│  ", false)
		}
	}
}
