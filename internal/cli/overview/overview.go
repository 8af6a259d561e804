// Package overview shows workloads as a tree of their phases and children, each with the root cause of not being ready.
// It only reads.
package overview

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/sets"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/phaseline/phaseline/internal/engine/child"
	"github.com/phaseline/phaseline/internal/kube/object"
	"github.com/phaseline/phaseline/internal/operator/module"
)

// Overview is the state of the workloads. It holds no content of any Secret.
type Overview struct {
	// Ready and Total count the workloads, those that Query.OnlyUnready has left out too.
	Ready int `json:"ready"`
	Total int `json:"total"`
	// Causes say why the others are not ready, the commonest first.
	Causes []*SharedCause `json:"causes,omitempty"`
	// Workloads has those that are not ready first. One that is another's child appears only there.
	Workloads []*Node `json:"workloads"`
	// Warnings name what could not be read.
	Warnings []string `json:"warnings,omitempty"`
	// IsPartial is set if the user may not list some of the workloads that were asked for.
	IsPartial bool `json:"partial,omitempty"`

	names names
}

// State is that of an object or a phase.
type State string

// The states.
const (
	Ready State = "ready"
	// Waiting may turn ready by itself.
	Waiting State = "waiting"
	Failed  State = "failed"
	// Unknown is a child that looks ready, but whose workload has not confirmed that.
	Unknown State = "unknown"
	// Pending is a phase that has not been reached.
	Pending State = "pending"
)

// Node is a workload, a child, or a pod of a child that is not ready.
type Node struct {
	object.ID
	State   State  `json:"state"`
	Reason  string `json:"reason,omitempty"`
	Message string `json:"message,omitempty"`
	// Cause is set for a workload that is not ready.
	Cause *Cause `json:"rootCause,omitempty"`
	// Notes are a workload's warnings, its drift, and its place in a rollout.
	Notes    []string `json:"notes,omitempty"`
	Phases   []Phase  `json:"phases,omitempty"`
	Children []*Node  `json:"children,omitempty"`
}

// Cause is the deepest object that holds a workload up, which may be the workload itself.
type Cause struct {
	object.ID
	Message string `json:"message"`

	isFailure bool
}

// Phase is a step of a workload's pipeline.
type Phase struct {
	Name  string `json:"name"`
	State State  `json:"state"`
}

// Query chooses workloads. Its zero value chooses all. Kind may be given in any of the ways that kubectl accepts.
type Query struct {
	Operator              child.Operator
	Kind, Namespace, Name string
	// Selector is a label selector.
	Selector    string
	OnlyUnready bool
	// HomeNamespace takes the place of an empty Namespace for a user who may list nothing across namespaces.
	HomeNamespace string
}

// NotFoundError is the error for a name that no workload has.
type NotFoundError struct{ Query }

func (e NotFoundError) Error() string {
	return fmt.Sprintf("there is no %s", object.ID{Kind: e.Kind, Namespace: e.Namespace, Name: e.Name})
}

// Read returns the overview of the modules' workloads.
func Read(ctx context.Context, reader client.Client, modules module.Set, query Query) (*Overview, error) {
	s, workloads, err := find(ctx, reader, modules, query)
	if err != nil {
		return nil, err
	}
	var roots []*Node
	for _, obj := range workloads {
		roots = append(roots, s.nodeOf(ctx, obj))
	}
	if s.failure != nil {
		return nil, s.failure
	}
	found := newOverview(roots, s.names, query)
	found.Warnings, found.IsPartial = s.allWarnings(), s.isPartial
	return found, nil
}

// newOverview takes the names of the program's kinds, which may be nil.
func newOverview(workloads []*Node, known names, query Query) *Overview {
	o := &Overview{Workloads: arrange(workloads), names: names{}}
	maps.Copy(o.names, known)
	for _, w := range o.Workloads {
		w.walk(func(n *Node) { o.names.add(n.GroupKind()) })
		if w.State == Ready {
			o.Ready++
		}
	}
	o.Total, o.Causes = len(o.Workloads), groupCauses(o.Workloads)
	if query.OnlyUnready {
		o.Workloads = slices.DeleteFunc(o.Workloads, isReady)
		for _, w := range o.Workloads {
			w.walk(func(n *Node) { n.Children = slices.DeleteFunc(n.Children, isReady) })
		}
	}
	return o
}

func isReady(n *Node) bool { return n.State == Ready }

func arrange(workloads []*Node) []*Node {
	nested := sets.New[*Node]()
	for _, w := range workloads {
		// A shared child may have been corrected by a later workload.
		w.walk(func(n *Node) { slices.SortFunc(n.Children, worstFirst) })
		for _, c := range w.Children {
			c.walk(func(n *Node) { nested.Insert(n) })
		}
	}
	roots := slices.DeleteFunc(append([]*Node{}, workloads...), nested.Has)
	slices.SortFunc(roots, worstFirst)
	return roots
}

func worstFirst(a, b *Node) int {
	return cmp.Or(severity(b.State)-severity(a.State), strings.Compare(a.Kind, b.Kind), a.Compare(b.ID))
}

func severity(state State) int { return slices.Index([]State{Ready, Unknown, Waiting, Failed}, state) }

func (n *Node) walk(visit func(*Node)) {
	visit(n)
	for _, c := range n.Children {
		c.walk(visit)
	}
}
