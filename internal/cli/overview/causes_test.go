package overview

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/phaseline/phaseline/internal/cli/terminal"
	"github.com/phaseline/phaseline/internal/kube/object"
)

// waiting makes a workload of "namespace/name: message", which is its own cause.
func waiting(text string) *Node {
	name, message, _ := strings.Cut(text, ": ")
	namespace, name, _ := strings.Cut(name, "/")
	id := object.ID{Group: "one.test", Kind: "App", Namespace: namespace, Name: name}
	return &Node{ID: id, State: Waiting, Message: message}
}

func TestCausesAreGroupedByWhatTheyHaveInCommon(t *testing.T) {
	for name, c := range map[string]struct{ workloads, want []string }{
		"own names and namespaces do not count": {
			[]string{`x/a: Secret x/a-tls is missing in "x"`, `y/b: Secret y/b-tls is missing in "y"`},
			[]string{`2 Secret */* is missing in "*"`},
		},
		"what all have is shown": {
			[]string{"x/a: Plan x/gold is missing", "x/b: Plan x/gold is missing"},
			[]string{"2 Plan x/gold is missing"},
		},
		"another input is another cause, and the commonest comes first": {
			[]string{"x/a: Plan x/tin is missing", "x/b: Plan x/gold is missing", "y/c: Plan y/gold is missing"},
			[]string{"2 Plan */gold is missing", "1 Plan x/tin is missing"},
		},
		"counts do not count": {
			[]string{"x/a: 0 of 1 replicas are ready", "x/b: 0 of 12 replicas are ready"},
			[]string{"2 0 of * replicas are ready"},
		},
		"a tag is no count": {
			[]string{"x/a: cannot pull nginx:1", "x/b: cannot pull nginx:2"},
			[]string{"1 cannot pull nginx:1", "1 cannot pull nginx:2"},
		},
		"a name that is also a word of the message": {
			[]string{"x/a: it needs a plan", "x/plan: it needs a plan", "x/c: it needs a plan"},
			[]string{"3 it needs a plan"},
		},
	} {
		var workloads []*Node
		for _, text := range c.workloads {
			workloads = append(workloads, waiting(text))
		}
		var got []string
		for _, cause := range groupCauses(workloads) {
			got = append(got, fmt.Sprint(len(cause.Workloads), " ", cause.Message))
		}
		if diff := cmp.Diff(c.want, got); diff != "" {
			t.Errorf("%s (-want +got):\n%s", name, diff)
		}
	}
}

func TestAThousandWorkloadsFitOnAScreen(t *testing.T) {
	var workloads []*Node
	for i := range 1000 {
		w := waiting(fmt.Sprintf("x/w%03d: Plan x/gold is missing", i))
		if i >= 700 {
			w.State, w.Message = Ready, ""
		}
		workloads = append(workloads, w)
	}
	workloads[5].State, workloads[5].Message, workloads[5].Group = Failed, "it is refused", "two.test"
	found, plain := newOverview(workloads, nil, Query{}), terminal.PainterFor(nil)

	const want = `Causes
  699 … App.one.test: Plan x/gold is missing
        App.one.test x/w000, App.one.test x/w001, App.one.test x/w002 and 696 more
    1 ✗ App.two.test: it is refused
        App.two.test x/w005

… App.one.test x/w000: Plan x/gold is missing
✗ App.two.test x/w005: it is refused
and 998 more, which --all shows

Ready: 300 of 1000
`
	if diff := cmp.Diff(want, found.Tree(plain, false)); diff != "" {
		t.Errorf("-want +got:\n%s", diff)
	}
	if shown := strings.Count(found.Tree(plain, true), "✓ App"); shown != 300 {
		t.Errorf("the unfolded tree has %d ready workloads", shown)
	}
}
