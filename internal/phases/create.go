package phases

import (
	"cmp"
	"context"
	"maps"
	"math"
	"slices"
	"sync"
	"sync/atomic"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/phaseline/phaseline/internal/engine/apply"
	"github.com/phaseline/phaseline/internal/engine/child"
	"github.com/phaseline/phaseline/internal/engine/metrics"
	"github.com/phaseline/phaseline/internal/engine/outcome"
	"github.com/phaseline/phaseline/internal/engine/report"
	"github.com/phaseline/phaseline/internal/kube/object"
	"github.com/phaseline/phaseline/internal/workload"
)

// parallelApplies bounds the requests that one workload has under way.
const parallelApplies = 8

// createResources makes the children what the render says. It prunes only after every apply has succeeded.
func createResources(ctx context.Context, pass *workload.Pass) error {
	// Children that are applied in order have a way of their own to be pruned.
	err := applyResources(ctx, pass)
	if err != nil && !onlyAwaitsInputs(ctx, pass) || pass.Rendered.InOrder {
		return err
	}
	return outcome.Join(err, prune(ctx, pass, false))
}

// onlyAwaitsInputs reports whether all children are applied, but for some that cannot be made yet for lack of an input.
// One that exists already may still use what is no longer rendered.
func onlyAwaitsInputs(ctx context.Context, pass *workload.Pass) (awaits bool) {
	if pass.Rendered == nil || pass.Rendered.Missing != "" {
		return false
	}
	for _, c := range pass.Rendered.Prepared {
		result, reached := pass.Synced[c.Ref.ID]
		if reached && result.Err == nil {
			continue
		}
		if !reached || c.Run != "" || outcome.Of(c.Fault).Reason != outcome.ReasonInputMissing {
			return false
		}
		if live, err := pass.Cluster.Child(ctx, c.Ref); live != nil || err != nil {
			return false
		}
		awaits = true
	}
	return awaits
}

func applyResources(ctx context.Context, pass *workload.Pass) error {
	if err := pass.Render(ctx); err != nil {
		return err
	}
	needsFinalizer := func(c child.Prepared) bool { return c.NeedsFinalizer(pass.Owner) }
	if slices.ContainsFunc(pass.Rendered.Prepared, needsFinalizer) {
		if err := pass.AddFinalizer(ctx); err != nil {
			return err
		}
	}
	// A render that lacks an input may have left out a Job that is still wanted.
	if owes := len(pass.Rendered.OnDelete) > 0; owes || pass.Rendered.Missing == "" {
		if err := pass.OweLastRuns(ctx, owes); err != nil {
			return err
		}
	}
	dropServants(pass)
	if err := recordKinds(ctx, pass); err != nil {
		return err
	}
	for _, c := range pass.Children {
		if c.Created {
			pass.Presence[c.Ref.ID] = apply.SeenBefore
		}
	}
	if pass.Rendered.Missing != "" {
		settleRuns(ctx, pass)
		return createOnly(ctx, pass)
	}
	staged, err := stageChanges(ctx, pass)
	if err != nil {
		return err
	}
	settleRuns(ctx, pass)
	if err := settleExpiredJobs(ctx, pass); err != nil {
		return err
	}
	err = applyAll(ctx, pass)
	staged.conclude(err)
	return err
}

func applyAll(ctx context.Context, pass *workload.Pass) error {
	if pass.Rendered.InOrder {
		return applyInOrder(ctx, pass)
	}
	return applyWaves(ctx, pass)
}

// stage is a set of children that are applied at once.
type stage struct {
	level int
	wave  child.Wave
}

func (s stage) compare(other stage) int {
	return cmp.Or(cmp.Compare(s.level, other.level), cmp.Compare(s.wave, other.wave))
}

// applyWaves goes through the waves once for each level, so that a child may come After one of a later wave.
func applyWaves(ctx context.Context, pass *workload.Pass) error {
	defer listChildren(pass)
	stages := map[stage][]child.Prepared{}
	for _, c := range pass.Rendered.Prepared {
		stages[stage{c.Level, c.Wave}] = append(stages[stage{c.Level, c.Wave}], c)
	}
	order := slices.SortedFunc(maps.Keys(stages), stage.compare)

	var errs []error
	gate, lastWave := newGate(pass), child.Wave(math.MaxInt)
	for n, s := range order {
		if s.wave > lastWave {
			continue
		}
		for _, c := range stages[s] {
			gate.hold(ctx, c)
		}
		applyWave(ctx, pass, stages[s])
		for _, c := range stages[s] {
			result := pass.Synced[c.Ref.ID]
			err := result.Err
			if err == nil && c.Await && result.Live != nil && n < len(order)-1 {
				err = pass.Readiness(ctx, result.Live, c.Child)
			}
			// Those that need a child which is held, or a Job that runs once, come After it. The others go on.
			isOrdered := gate.held[c.Ref.ID] || c.Run != ""
			if err != nil && !isOrdered && holdsBack(pass.Owner, result.Live, outcome.Of(err).Reason) {
				lastWave = s.wave
			}
			errs = append(errs, err)
		}
	}
	return outcome.Join(append(errs, gate.report())...)
}

// holdsBack reports whether later waves wait for a child that is missing, or is not in order.
func holdsBack(owner child.Owner, live *unstructured.Unstructured, reason string) bool {
	if live == nil {
		return true
	}
	isFoundation := child.UsualWave(live.GroupVersionKind().GroupKind()) == child.WaveFoundation
	if reason == outcome.ReasonTerminating && isFoundation {
		// One of ours may be waiting for a later wave, as a CRD does for the operator that finalizes its objects.
		return !owner.Tracks(live) || owner.OtherController(live) != nil
	}
	return reason != outcome.ReasonContested
}

func applyWave(ctx context.Context, pass *workload.Pass, wave []child.Prepared) {
	applier, results := pass.Applier(), make([]apply.Result, len(wave))
	inParallel(len(wave), func(i int) {
		c := wave[i]
		results[i].Err = pass.Guard(func() error {
			settled, isSettled := pass.Synced[c.Ref.ID]
			if isSettled && c.Fault == nil {
				results[i] = settled
			} else {
				results[i] = applier.Sync(ctx, c, pass.Presence[c.Ref.ID])
			}
			return results[i].Err
		})
	})

	for i, result := range results {
		result.Err = makeWay(ctx, pass, wave[i], result)
		pass.Synced[wave[i].Ref.ID] = result
		if result.NowKept {
			noteNowKept(pass, wave[i].Ref)
		}
		metrics.ObserveApply(pass.Kind.Name, result.Action != apply.Unchanged, result.Err)
		if result.Action != apply.Unchanged {
			pass.ChangedChild(result, cmp.Or(result.Live, wave[i].Body))
			pass.Notice(result.Warnings...)
		}
	}
}

// inParallel calls work for each number below count. The caller does its share, so one child needs no goroutine.
func inParallel(count int, work func(int)) {
	var next atomic.Int64
	worker := func() {
		for i := int(next.Add(1)) - 1; i < count; i = int(next.Add(1)) - 1 {
			work(i)
		}
	}
	var others sync.WaitGroup
	for range min(count, parallelApplies) - 1 {
		others.Go(worker)
	}
	worker()
	others.Wait()
}

// listChildren puts the rendered children first, as far as the pass has come, and the unwanted ones after them.
func listChildren(pass *workload.Pass) {
	earlier := make(map[object.ID]report.Child, len(pass.Children))
	for _, c := range pass.Children {
		earlier[c.Ref.ID] = c
	}

	children := make([]report.Child, 0, len(pass.Rendered.Prepared))
	for _, prepared := range pass.Rendered.Prepared {
		entry, known := earlier[prepared.Ref.ID]
		delete(earlier, prepared.Ref.ID)
		result, reached := pass.Synced[prepared.Ref.ID]
		switch end := outcome.Of(result.Err); {
		case result.IsWithheld && (result.Live == nil || result.Live.GetName() != prepared.Ref.Name):
			entry = report.Child{Message: report.ChildWithheld}
		case reached && end.State == outcome.Done:
			entry = report.Child{Created: true, Message: report.ChildApplied}
		case reached && end.State != outcome.Superseded:
			entry.Created, entry.Message = entry.Created && result.Live != nil, end.Message
		case !known:
			entry.Message = report.ChildPending
		}
		entry.Ref = prepared.Ref
		children = append(children, entry)
	}
	for _, c := range pass.Children {
		if _, unwanted := earlier[c.Ref.ID]; unwanted {
			children = append(children, c)
		}
	}
	pass.Children = children
}
