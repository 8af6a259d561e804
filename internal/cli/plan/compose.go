package plan

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/phaseline/phaseline/internal/engine/outcome"
	"github.com/phaseline/phaseline/internal/kube/object"
)

func compose(first, second *simulation) *Plan {
	// The lists are never nil, so that they are arrays in JSON.
	p := &Plan{Changes: []Change{}, Unknown: []Remark{}, Errors: []Remark{}, Warnings: []string{}}
	p.Warnings = append(p.Warnings, slices.Concat(first.warnings, first.sandbox.Warnings())...)
	mask := first.sandbox.Secrets.Fields()
	again := map[object.ID]effect{}
	for _, e := range second.effects {
		again[e.id] = e
	}
	callers := p.remarkOn(first)
	// An object that only one simulation creates has a random name or namespace.
	random := sets.New[object.ID]()
	for _, e := range first.effects {
		if e.action() == Create && again[e.id].action() == "" {
			random.Insert(e.id)
		}
	}

	for _, e := range first.effects {
		c := Change{Action: e.action(), Workload: Reference(e.author), Object: Reference(e.id)}
		other := again[e.id]
		switch {
		case random.Has(e.id):
			c.Object.Name = ""
			if random.Has(object.ID{Kind: object.Namespace.Kind, Name: e.id.Namespace}) {
				c.Object.Namespace, c.Object.Name = "", e.id.Name
			}
		case other.action() != c.Action, first.uncertain.Has(e.author) && !callers.Has(e.id):
			c.Action = Unknown
		default:
			c.describe(e, other, mask)
		}
		if random.Has(e.author) {
			c.Workload.Name = ""
		}
		p.Changes = append(p.Changes, c)
	}

	slices.SortFunc(p.Changes, func(a, b Change) int {
		return cmp.Or(a.Workload.compare(b.Workload), a.Object.compare(b.Object))
	})
	for _, remarks := range [][]Remark{p.Unknown, p.Errors} {
		slices.SortFunc(remarks, func(a, b Remark) int {
			return cmp.Or(a.Workload.compare(b.Workload), strings.Compare(a.Message, b.Message))
		})
	}
	for i, warning := range p.Warnings {
		p.Warnings[i] = first.sandbox.Secrets.Mask(warning)
	}
	slices.Sort(p.Warnings)
	p.ChangedDefaults = changedDefaultsOf(first)
	p.Rollouts = rolloutsOf(first)
	p.count()
	return p
}

// remarkOn reports the workloads that did not finish, and returns those that await an outside service.
func (p *Plan) remarkOn(s *simulation) sets.Set[object.ID] {
	callers := sets.New[object.ID]()
	mask := s.sandbox.Secrets.Masker()
	for actor, end := range s.outcomes {
		remark := Remark{Reference(actor.ID), mask.Replace(end.Message)}
		switch {
		case !s.concerned.Has(actor.ID):
		case isCalling(end):
			callers.Insert(actor.ID)
			remark.Message = "it depends on a call to an outside service"
			p.Unknown = append(p.Unknown, remark)
			p.wouldCall = s.edits
		case s.uncertain.Has(actor.ID):
			remark.Message = "it reads what a call to an outside service will bring"
			p.Unknown = append(p.Unknown, remark)
		case end.State == outcome.Failed, end.State == outcome.Superseded && end.RequeueAfter == 0,
			end.State == outcome.Stalled && s.formerOutcomes != nil && s.formerOutcomes[actor].Message != end.Message:
			p.Errors = append(p.Errors, remark)
		case end.State == outcome.Stalled, end.State == outcome.Waiting && end.Reason != outcome.ReasonProgressing:
			p.Warnings = append(p.Warnings, fmt.Sprintf("%s is %s: %s", remark.Workload, end.State, remark.Message))
		}
	}
	return callers
}

func (p *Plan) count() {
	s := &p.Summary
	workloads := sets.New[Reference]()
	counters := map[Action]*int{
		Create: &s.Create, Update: &s.Change, Replace: &s.Replace, Adopt: &s.Adopt, Prune: &s.Prune,
		Unknown: &s.Unknown,
	}
	for _, c := range p.Changes {
		workloads.Insert(c.Workload)
		*counters[c.Action]++
		if c.Restarts {
			s.Restart++
		}
	}
	s.Workloads = workloads.Len()
}
