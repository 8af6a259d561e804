package overview

import (
	"fmt"
	"regexp"
	"strings"
)

// special matches what could end a label, or be taken for markup.
var special = regexp.MustCompile(`[^\pL\pN .,:/()=_-]`)

// Mermaid returns the overview as a flowchart.
func (o *Overview) Mermaid() string {
	var chart strings.Builder
	chart.WriteString("flowchart LR\n")
	ids := map[*Node]string{}
	var draw func(*Node) string
	draw = func(n *Node) string {
		if ids[n] == "" {
			ids[n] = fmt.Sprint("n", len(ids))
			fmt.Fprintf(&chart, "  %s[\"%s\"]:::%s\n", ids[n], o.label(n), n.State)
			for _, c := range n.Children {
				name := draw(c)
				fmt.Fprintf(&chart, "  %s --> %s\n", ids[n], name)
			}
		}
		return ids[n]
	}
	for _, w := range o.Workloads {
		draw(w)
	}
	return chart.String() + classes
}

const classes = `  classDef ready stroke:#2da44e
  classDef waiting stroke:#bf8700,stroke-width:3px
  classDef failed stroke:#cf222e,stroke-width:3px
  classDef unknown stroke-dasharray:4
`

func (o *Overview) label(n *Node) string {
	lines := []string{o.names.of(n.ID)}
	for _, phase := range n.Phases {
		if phase.State == Waiting || phase.State == Failed {
			lines = append(lines, "phase "+phase.Name)
		}
	}
	if n.Message != "" && (n.Cause == nil || n.Cause.ID == n.ID) {
		lines = append(lines, n.Message)
	}
	for i, line := range lines {
		lines[i] = special.ReplaceAllStringFunc(line,
			func(c string) string { return fmt.Sprintf("#%d;", []rune(c)[0]) })
	}
	return strings.Join(lines, "<br>")
}
