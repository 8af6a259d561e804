// Package plan says what the operator would do to a cluster, by having it do that in a sandbox.
//
// There is no second implementation to diverge: the controllers are the real ones. They go through the change twice,
// and whatever comes out differently, as a password or a time does, is unknown until it is applied.
package plan

import (
	"context"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/client-go/rest"

	"github.com/phaseline/phaseline/internal/cli/sandbox"
	"github.com/phaseline/phaseline/internal/engine/rollout"
	"github.com/phaseline/phaseline/internal/kube/manifest"
	"github.com/phaseline/phaseline/internal/kube/object"
	"github.com/phaseline/phaseline/internal/operator"
	"github.com/phaseline/phaseline/internal/workload"
)

// Options say what to plan.
type Options struct {
	operator.Options
	// Documents are applied, as kubectl would, and the plan is that of the workloads which they concern.
	// Without any, it is that of all workloads.
	Documents        []manifest.Document
	DefaultNamespace string
	// Progress, if set, is called every few seconds.
	Progress func(string)
}

// Plan is what would happen. It holds no value of a Secret.
type Plan struct {
	Summary Summary  `json:"summary"`
	Changes []Change `json:"changes"`
	// Unknown are the workloads whose changes, or further ones, depend on an outside service.
	Unknown []Remark `json:"unknown"`
	// Errors are the workloads that could not be planned, or that the documents would make fail.
	Errors   []Remark `json:"errors"`
	Warnings []string `json:"warnings"`

	ChangedDefaults []ChangedDefault `json:"changedDefaults"`
	// Rollouts say in which stages the changes would reach the workloads.
	Rollouts []rollout.Forecast `json:"rollouts"`

	// wouldCall says that the documents bring a call to an outside service.
	wouldCall bool
}

// Summary counts the changes.
type Summary struct {
	Workloads int `json:"workloads"`
	Create    int `json:"create"`
	Change    int `json:"change"`
	Replace   int `json:"replace"`
	Adopt     int `json:"adopt"`
	Prune     int `json:"prune"`
	Unknown   int `json:"unknown"`
	// Restart counts the Deployments, StatefulSets and DaemonSets whose pods would be replaced.
	Restart int `json:"restart"`
}

// Action is what would happen to an object.
type Action string

// The actions.
const (
	Create Action = "create"
	Update Action = "change"
	// Replace deletes the object, and makes it anew.
	Replace Action = "replace"
	// Adopt changes nothing but the engine's marks.
	Adopt Action = "adopt"
	Prune Action = "prune"
	// Unknown may be any of the others, or none.
	Unknown Action = "unknown"
)

// Change is what one workload would do to one object.
type Change struct {
	Action   Action    `json:"action"`
	Workload Reference `json:"workload"`
	// Object lacks a name or a namespace that is unknown.
	Object Reference `json:"object"`
	Diff   string    `json:"diff,omitempty"`
	// After is the object as it would be, without its status and the engine's marks.
	After *unstructured.Unstructured `json:"after,omitempty"`
	// Restarts says that its pods would be replaced. Pods names those that there are.
	Restarts bool     `json:"restarts,omitempty"`
	Pods     []string `json:"pods,omitempty"`

	podSelector labels.Selector
}

// Remark is a message about a workload.
type Remark struct {
	Workload Reference `json:"workload"`
	Message  string    `json:"message"`
}

// Reference is an identity, whose name may be unknown.
type Reference object.ID

func (r Reference) compare(other Reference) int { return object.ID(r).Compare(object.ID(other)) }

func (r Reference) String() string {
	if r.Name == "" {
		r.Name = "(name unknown until applied)"
	}
	return object.ID(r).String()
}

// IsEmpty reports whether nothing would happen.
func (p *Plan) IsEmpty() bool { return len(p.Changes) == 0 && !p.wouldCall }

// Make returns the plan. It sends the API server nothing but reads and dry runs.
func Make(ctx context.Context, config *rest.Config, options Options) (*Plan, error) {
	box, err := sandbox.New(config, workload.AuthorOf)
	if err != nil {
		return nil, err
	}
	first, err := simulate(ctx, box, options, "planning")
	if err != nil {
		return nil, err
	}
	second := first
	if slices.ContainsFunc(first.effects, func(e effect) bool { return e.action() != Adopt }) {
		// Times are often written in whole seconds, and show as unknown only if the two runs differ.
		select {
		case <-time.After(time.Until(time.Now().Truncate(time.Second).Add(time.Second))):
		case <-ctx.Done():
			return nil, ctx.Err()
		}
		second, err = simulate(ctx, box.Anew(), options, "looking for generated values")
		if err != nil {
			return nil, err
		}
	}
	p := compose(first, second)
	return p, p.findPods(ctx, config)
}
