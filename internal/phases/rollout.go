package phases

import (
	"context"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/phaseline/phaseline/internal/engine/apply"
	"github.com/phaseline/phaseline/internal/engine/metrics"
	"github.com/phaseline/phaseline/internal/engine/outcome"
	"github.com/phaseline/phaseline/internal/engine/rollout"
	"github.com/phaseline/phaseline/internal/workload"
)

// staging is the part of create-resources that makes a change from a shared input wait for the workload's turn.
type staging struct {
	pass   *workload.Pass
	render rollout.Render
	*restarts
	// hasTurn is set if the pass applies the change of a rollout.
	hasTurn bool
}

// stageChanges says why the render has changed, and withholds the children that have to wait.
// It returns nil for a pass that has nothing to stage or to explain.
func stageChanges(ctx context.Context, pass *workload.Pass) (*staging, error) {
	if len(pass.Rendered.Prepared)+len(pass.Children) == 0 {
		pass.LeaveRollouts()
		return nil, nil
	}
	found, err := findRestarts(ctx, pass)
	if err != nil {
		return nil, err
	}
	s := &staging{pass: pass, restarts: found, render: pass.DescribeRender(len(found.children) > 0)}
	stored := s.stored()
	switch {
	case len(found.children) == 0 && found.isFrozen:
		// The render does not say what the pods should be. When it does, all that has changed meanwhile counts.
	case len(found.children) == 0:
		pass.History().Note(s.render, stored, rollout.Pending{})
		pass.LeaveRollouts()
	default:
		s.askForTurn(ctx, stored)
	}
	pass.Cause = pass.History().Cause(s.render, stored)
	return s, nil
}

// recordsGeneration reports whether the status tells an edit of the spec from a rollout, also after a restart.
func (s *staging) recordsGeneration() bool { return s.pass.Kind.Report == workload.InStatus }

func (s *staging) stored() rollout.Stored {
	stored := rollout.Stored{
		Mark: s.mark(), Generation: s.pass.Record.RolledOutGeneration, HasGeneration: s.recordsGeneration(),
	}
	if stored.Generation == 0 {
		// This also advances with a pass that waits or fails, so it serves only until there is a record.
		stored.Generation, _, _ = unstructured.NestedInt64(s.pass.Current.Object, "status", "observedGeneration")
	}
	return stored
}

func (s *staging) askForTurn(ctx context.Context, stored rollout.Stored) {
	pass := s.pass
	s.releaseOwnCompanions()
	pending := rollout.Pending{Digest: s.digest()}
	if isExempt := pass.Kind.Pace.IsExempt; isExempt != nil && s.isPending() {
		pending.IsExempt, pending.Self = new(isExempt(pass)), rollout.NewInput(pass.Current, pass.OwnRevision)
	}
	w := &rollout.Workload{
		Turn: s.turn(), Inputs: s.render.Inputs, Program: s.render.Program, Spent: stored.Mark.Promotions,
		Target: s.target(), IsPending: s.isPending(), WaitsFor: pass.History().Note(s.render, stored, pending),
	}
	if w.IsPending || w.Turn.WatchesPods() {
		w.Pods = outcome.Of(s.readiness(ctx))
		w.Pods.Message = pass.Publishable(w.Pods.Message)
	}

	turn, mayApply := pass.AskForTurn(ctx, w)
	s.hasTurn = mayApply && len(w.WaitsFor) > 0
	if !mayApply {
		s.withhold()
	}
	s.rememberWait()
	mark := s.render.Mark()
	mark.Turn, mark.Promotions = turn, w.Promotions()
	for _, c := range s.children {
		mark.Pods = c.pods
		pass.Rendered.Prepared[c.at].RenderedFrom = mark.String()
	}
	if s.hasTurn {
		// These may be written long before the pods are, and have to show a restart that the turn has begun.
		for _, c := range s.companions {
			pass.Rendered.Prepared[c.at].RenderedFrom = rollout.Mark{Turn: turn}.String()
		}
	}
}

// withhold marks the children that wait as synced. Their readiness counts as they are.
func (s *staging) withhold() {
	for _, c := range s.waiting() {
		if _, isSettled := s.pass.Synced[c.Ref.ID]; !isSettled {
			s.pass.Synced[c.Ref.ID] = apply.Result{Live: c.live, IsWithheld: true}
		}
	}
	s.pass.IsWithheld, s.pass.Spares = true, s.spares
}

// conclude notes what the pass has applied. err is how that has ended.
func (s *staging) conclude(err error) {
	if s == nil {
		return
	}
	pass := s.pass
	if err == nil {
		pass.History().Applied(s.render)
	}
	isApplied := !slices.ContainsFunc(s.children, func(c podsChild) bool {
		return c.isPending && pass.Synced[c.Ref.ID].Action == apply.Unchanged
	})
	needsGeneration := len(s.children) > 0 && s.recordsGeneration() && pass.Kind.Pace.IsExempt == nil
	if needsGeneration && (isApplied || pass.IsWithheld || s.hasTurn) {
		pass.Record.RolledOutGeneration = s.render.Generation
	}
	if s.hasTurn && !pass.InPlan() {
		s.concludeTurn(isApplied)
	}
	if s.isPending() && isApplied {
		// Only a pass that finds nothing pending ends the change, and can start the soak.
		pass.Cluster.Requeue()
	}
}

// changedKinds are those that a turn changes, which may take several passes.
type changedKinds []string

// concludeTurn counts a turn once it is applied. A kind with a rate limit also has an event for it.
func (s *staging) concludeTurn(isApplied bool) {
	pass := s.pass
	kinds := workload.Remember[changedKinds](pass.Request)
	for _, c := range s.waiting() {
		if pass.Synced[c.Ref.ID].Action != apply.Unchanged {
			*kinds = append(*kinds, strings.ToLower(c.Ref.Kind[:1])+c.Ref.Kind[1:])
		}
	}
	if !isApplied {
		return
	}
	metrics.AddAppliedRollouts(pass.Kind.Name, 1)
	if pass.Kind.Pace.IsSet {
		slices.Sort(*kinds)
		pass.Event(corev1.EventTypeWarning, pass.Owner.Kind+"SystemRolloutApplied",
			"A system rollout has changed "+strings.Join(slices.Compact(*kinds), ", "))
	}
	*kinds = nil
}
