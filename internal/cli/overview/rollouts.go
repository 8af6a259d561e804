package overview

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/phaseline/phaseline/apis/status"
	"github.com/phaseline/phaseline/internal/kube/object"
	"github.com/phaseline/phaseline/internal/operator/module"
	"github.com/phaseline/phaseline/internal/workload"
)

// Rollouts is what the statuses of workloads say about rollouts.
type Rollouts struct {
	// Items has those that have halted first, and those that are complete last.
	Items []status.Rollout `json:"rollouts"`
	// Warnings name what could not be read.
	Warnings []string `json:"warnings,omitempty"`
	// IsPartial is set if the user may not list some of the workloads.
	IsPartial bool `json:"partial,omitempty"`

	// unseen are the workloads whose last edit the operator has yet to report on.
	unseen []object.ID
}

// ReadRollouts finds the rollouts of the modules' workloads. Of the query, only the namespaces count.
func ReadRollouts(ctx context.Context, reader client.Client, modules module.Set, query Query) (*Rollouts, error) {
	s, workloads, err := find(ctx, reader, modules, query)
	if err != nil {
		return nil, err
	}
	for _, k := range s.kinds {
		if k.isReported() && k.Kind.Report == workload.InMetadata && s.namespace == "" {
			foreign, err := s.list(ctx, listing{gvk: k.gvk})
			s.warnIfForbidden(k.gvk.GroupKind(), err)
			workloads = append(workloads, foreign...)
		}
	}
	found := &Rollouts{Warnings: s.allWarnings(), IsPartial: s.isPartial}
	var records []status.Record
	for _, obj := range workloads {
		id := object.RefTo(obj).ID
		records = append(records, s.kindOf(id.GroupKind()).Kind.RecordOf(obj))
		observed, isNumber, _ := unstructured.NestedInt64(obj.Object, "status", "observedGeneration")
		if isNumber && observed < obj.GetGeneration() {
			found.unseen = append(found.unseen, id)
		}
	}
	found.Items = rolloutsIn(records)
	return found, s.failure
}

var (
	statesByUrgency = []status.RolloutState{
		status.RolloutHalted, status.RolloutPaused, status.RolloutProgressing, status.RolloutComplete,
	}
	statesOfTurns = map[string]status.RolloutState{
		status.ReasonRolloutHalted: status.RolloutHalted, status.ReasonRolloutPaused: status.RolloutPaused,
	}
)

func urgency(r status.Rollout) int { return -slices.Index(statesByUrgency, r.State) }

func rolloutsIn(records []status.Record) []status.Rollout {
	type key struct {
		input             status.RolloutInput
		controller, shard string
	}
	rollouts := map[key]status.Rollout{}
	isUnderWay := map[status.RolloutInput]bool{}
	for _, record := range records {
		for _, r := range record.Rollouts {
			// While one workload takes over the report from another, both have it.
			k := key{r.Input, r.Controller, record.Shard}
			if known, has := rollouts[k]; !has || urgency(r) > urgency(known) {
				rollouts[k] = r
			}
			isUnderWay[r.Input] = isUnderWay[r.Input] || r.State != status.RolloutComplete
		}
	}
	// The report may be on its way, or on a workload that the user cannot see. Those that wait then tell what they can.
	for _, record := range records {
		if turn := record.RolloutTurn; turn != nil && !isUnderWay[turn.Input] {
			r := rollouts[key{input: turn.Input}]
			r.Input, r.State = turn.Input, cmp.Or(statesOfTurns[turn.Reason], status.RolloutProgressing)
			r.Waiting++
			rollouts[key{input: turn.Input}] = r
		}
	}
	maps.DeleteFunc(rollouts, func(k key, r status.Rollout) bool {
		return r.State == status.RolloutComplete && rollouts[key{input: k.input}].Waiting > 0
	})

	sorted := slices.AppendSeq([]status.Rollout{}, maps.Values(rollouts))
	slices.SortFunc(sorted, func(a, b status.Rollout) int {
		return cmp.Or(urgency(b)-urgency(a), strings.Compare(a.Input.String(), b.Input.String()),
			strings.Compare(a.Controller, b.Controller), int(a.Waiting-b.Waiting), int(a.Updated-b.Updated))
	})
	return sorted
}

// IDOf returns the object whose annotations steer the rollouts of an input.
func IDOf(input status.RolloutInput) object.ID {
	kind := schema.FromAPIVersionAndKind(input.APIVersion, input.Kind)
	return object.ID{Group: kind.Group, Kind: kind.Kind, Namespace: input.Namespace, Name: input.Name}
}

// Of returns those of one input. For a new program, it does not matter which Namespace stands for that.
func (r *Rollouts) Of(input status.RolloutInput) *Rollouts {
	own := *r
	own.Items = slices.DeleteFunc(slices.Clone(r.Items), func(item status.Rollout) bool {
		isOfIt := input.Program && item.Input.Program || IDOf(item.Input) == IDOf(input)
		return !isOfIt
	})
	return &own
}

// Unfinished returns those that are not complete.
func (r *Rollouts) Unfinished() []status.Rollout {
	return slices.DeleteFunc(slices.Clone(r.Items), func(item status.Rollout) bool {
		return item.State == status.RolloutComplete
	})
}

// In leaves out those whose inputs are in other namespaces.
func (r *Rollouts) In(namespace string) *Rollouts {
	own := *r
	own.Items = slices.DeleteFunc(slices.Clone(r.Items), func(item status.Rollout) bool {
		return item.Input.Namespace != "" && item.Input.Namespace != namespace
	})
	return &own
}

// IsUnknown reports whether a rollout may be under way, although none was found.
func (r *Rollouts) IsUnknown() bool { return r.IsPartial && len(r.Items) == 0 }

// HasHalted reports whether any has.
func (r *Rollouts) HasHalted() bool {
	return slices.ContainsFunc(r.Items, func(item status.Rollout) bool { return item.State == status.RolloutHalted })
}

// IsUnseen reports whether an input is a workload whose last edit the operator has yet to report on.
func (r *Rollouts) IsUnseen(input status.RolloutInput) bool {
	return slices.Contains(r.unseen, IDOf(input))
}
