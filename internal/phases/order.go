package phases

import (
	"cmp"
	"context"
	"iter"
	"slices"
	"time"

	"github.com/phaseline/phaseline/internal/engine/apply"
	"github.com/phaseline/phaseline/internal/engine/child"
	"github.com/phaseline/phaseline/internal/engine/outcome"
	"github.com/phaseline/phaseline/internal/engine/readiness"
	"github.com/phaseline/phaseline/internal/kube/object"
	"github.com/phaseline/phaseline/internal/workload"
)

// recheck bounds the wait for an earlier child, whatever its readiness rule looks at.
const recheck = 2 * time.Minute

// applyInOrder applies the children in their order, in the place of waves. None holds up another unless that says so.
func applyInOrder(ctx context.Context, pass *workload.Pass) error {
	if err := findConflicts(ctx, pass); err != nil {
		return err
	}

	var errs []error
	order := &sequence{pass: pass, earlier: map[object.ID]*child.Child{}, readiness: map[object.ID]error{}}
	gate, complete := newGate(pass), true
	for batch := range batchesOf(byLevel(pass.Rendered.Prepared)) {
		for i, c := range batch {
			order.earlier[c.Ref.ID] = &batch[i].Child
			gate.hold(ctx, c)
			if err := order.awaitEarlier(ctx, c); err != nil {
				pass.Synced[c.Ref.ID] = apply.Result{Err: err}
			}
		}
		applyWave(ctx, pass, batch)
		for _, c := range batch {
			end := outcome.Of(pass.Synced[c.Ref.ID].Err)
			complete = complete && end.State <= outcome.Waiting && end.Reason != outcome.ReasonKindNotServed
			// A Job that could not be rendered does not say under which name it has run.
			complete = complete && (c.Run == "" || c.Fault == nil)
			errs = append(errs, pass.Synced[c.Ref.ID].Err)
		}
	}
	listChildren(pass)
	errs = append(errs, gate.report())
	// A child that is held at its old spec may still use what is no longer rendered.
	if complete && len(gate.held) == 0 && pass.Rendered.Missing == "" {
		errs = append(errs, prune(ctx, pass, false))
	}
	return outcome.Join(append(errs, order.failures...)...)
}

func byLevel(children []child.Prepared) []child.Prepared {
	compare := func(a, b child.Prepared) int { return a.Level - b.Level }
	if slices.IsSortedFunc(children, compare) {
		return children
	}
	return slices.SortedStableFunc(slices.Values(children), compare)
}

// batchesOf yields the children in their order, and neighbours together where nothing can depend on their order.
func batchesOf(children []child.Prepared) iter.Seq[[]child.Prepared] {
	isUnordered := func(c child.Prepared) bool {
		return (c.Independent || object.IsConfig(c.Ref.GroupKind())) && len(c.After)+len(c.CreateAfter) == 0
	}
	return func(yield func([]child.Prepared) bool) {
		for len(children) > 0 {
			size := 1
			for size < len(children) && isUnordered(children[0]) && isUnordered(children[size]) {
				size++
			}
			if !yield(children[:size]) {
				return
			}
			children = children[size:]
		}
	}
}

// findConflicts looks for other people's objects before any child is written, so that no sibling comes to use one.
func findConflicts(ctx context.Context, pass *workload.Pass) error {
	var errs []error
	applier := pass.Applier()
	for _, c := range pass.Rendered.Prepared {
		if c.Independent {
			continue
		}
		if conflict := applier.CheckConflict(ctx, c); conflict.Err != nil {
			pass.Synced[c.Ref.ID] = conflict
			errs = append(errs, conflict.Err)
		}
	}
	return outcome.Join(errs...)
}

type sequence struct {
	pass      *workload.Pass
	earlier   map[object.ID]*child.Child
	readiness map[object.ID]error
	// failures are the errors of failed children that others wait for. The wait alone would pass for progress.
	failures []error
}

// awaitEarlier returns what a child that does not exist yet has to wait for.
func (s *sequence) awaitEarlier(ctx context.Context, c child.Prepared) error {
	if _, settled := s.pass.Synced[c.Ref.ID]; settled {
		return nil
	}
	for _, earlier := range c.CreateAfter {
		if unready := s.readinessOf(ctx, earlier); unready != nil {
			if live, err := s.pass.Applier().Find(ctx, c); live != nil || err != nil {
				return err
			}
			if outcome.Of(unready).IsFailure() {
				s.failures = append(s.failures, unready)
			}
			return outcome.Wait(outcome.ReasonProgressing, "%s waits: %v", c.Ref, unready).After(recheck)
		}
	}
	return nil
}

func (s *sequence) readinessOf(ctx context.Context, id object.ID) error {
	if _, isChecked := s.readiness[id]; !isChecked {
		switch result, reached := s.pass.Synced[id]; {
		case result.Live != nil:
			s.readiness[id] = s.pass.Readiness(ctx, result.Live, *cmp.Or(s.earlier[id], &child.Child{}))
		case result.Err != nil || !reached:
			s.readiness[id] = readiness.Progressing("%s does not exist", id)
		}
	}
	return s.readiness[id]
}
