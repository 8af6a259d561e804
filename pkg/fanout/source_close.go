package fanout

import (
	"context"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/phaseline/phaseline/internal/engine/inventory"
	"github.com/phaseline/phaseline/internal/engine/outcome"
	"github.com/phaseline/phaseline/internal/engine/report"
	"github.com/phaseline/phaseline/internal/kube/object"
	"github.com/phaseline/phaseline/internal/workload"
)

// Close reports on the source and to the parent. Only failures and disruptive changes are events, since there may be
// thousands of sources.
func (o sourceOrigin[P, S]) Close(ctx context.Context, pass *workload.Pass) error {
	m := workload.Remember[sourceMemory[S]](pass.Request)
	// Between passes, a source should cost no more memory than its name.
	defer func() { m.source = nil }()
	if log := pass.Log.V(1); log.Enabled() {
		for _, change := range pass.Changes() {
			log.Info(change.Message)
		}
	}
	pass.FollowJobs(ctx)
	found := pass.Report()
	*pass.LastRecord() = found.Record

	switch {
	case m.source.State == Terminating:
		pass.Progress.Err = nil
	case m.source.State == Withdrawn && pass.Progress.Err == nil:
		pass.Progress.Err = inventory.AwaitDeleted(pass.Pruned)
	}
	if m.source.State != Terminating && !pass.Outcome().IsInterim() && o.isCurrent(m.group) {
		_ = pass.ReportStatus(ctx) // Its error is part of the outcome.
	}
	found.Outcome = pass.Outcome()

	parent := o.handOver(pass, m, found)
	o.sources.Emit(subjectOf(pass, parent), pass.DisruptiveChanges()...)
	if found.Outcome.Reason == outcome.ReasonRecordingKinds {
		return outcome.Postpone("the kinds of the children are being recorded")
	}
	if !found.Outcome.IsInterim() {
		o.warnOfFailure(pass, m, parent, found.Outcome)
	}
	return nil
}

func (o sourceOrigin[P, S]) isCurrent(g *group[S]) bool {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.groups[g.key] == g
}

// handOver gives the end of a pass to the group, and returns the parent.
func (o sourceOrigin[P, S]) handOver(
	pass *workload.Pass, memory *sourceMemory[S], found report.Report,
) *unstructured.Unstructured {
	o.mu.Lock()
	defer o.mu.Unlock()
	g, source := memory.group, memory.source
	g.busy--
	g.isSlow = time.Since(pass.Now) > slowPass
	m := g.member(pass.Owner.ID)
	m.isBusy, m.hasReported = false, !found.Outcome.IsInterim()

	m.wantsKinds = found.Outcome.Reason == outcome.ReasonRecordingKinds
	if m.wantsKinds {
		m.record.ChildKinds = found.Record.ChildKinds
		if len(lacking(g.record.ChildKinds, found.Record.ChildKinds)) == 0 {
			pass.Cluster.Requeue()
		} else {
			g.requeueParent(0)
		}
	}
	if !m.hasReported {
		return g.parent
	}

	before := *m
	m.isAwaited = m.isAwaited && memory.assigned != g.assigned
	m.isSelected, m.isWithheld = source.State == Selected, pass.IsWithheld
	m.end, m.record, m.drift, m.kept = found.Outcome, found.Record, found.Drift, pass.Kept
	m.end.RequeueAfter = 0
	if before.isAwaited || before.isSelected != m.isSelected || before.end != m.end ||
		before.isWithheld != m.isWithheld ||
		!slices.Equal(before.drift, m.drift) || !equality.Semantic.DeepEqual(before.record, m.record) {
		g.requeueParent(tallyDelay)
	}

	// A candidate has to stay, to be requeued by what else Select reads.
	isCandidate := source.State != Gone && source.GroupVersionKind() == g.assigned.Kind &&
		g.assigned.isCandidate(source)
	hasChildren := len(found.Children)+len(pass.Kept)+len(pass.Leaving) > 0
	isFinished := found.Outcome.State == outcome.Done && !m.isAwaited && source.State != Terminating
	switch {
	case !isFinished || m.isSelected || isCandidate || hasChildren:
	case m.isFoundAgain:
		pass.Cluster.Requeue()
	default:
		pass.IsLast = true
		delete(g.members, pass.Owner.ID)
	}
	return g.parent
}

// warnOfFailure emits a Warning for a new failure.
func (o sourceOrigin[P, S]) warnOfFailure(
	pass *workload.Pass, m *sourceMemory[S], parent *unstructured.Unstructured, end outcome.Outcome,
) {
	isNew := end.IsFailure() && end.Message != m.lastMessage
	m.lastMessage = end.Message
	if !isNew {
		return
	}
	message := summary(object.RefTo(parent).ID, pass.Owner.ID, end)
	if m.isFirst && m.assigned.WasReported != nil && m.assigned.WasReported(message) {
		return
	}
	o.sources.Emit(subjectOf(pass, parent), workload.Warning(outcome.ReasonFailed, message)...)
}

// subjectOf returns what a source's events are about: the source, or the parent if the source is no object.
func subjectOf(pass *workload.Pass, parent *unstructured.Unstructured) *unstructured.Unstructured {
	if pass.Current.GetUID() == "" {
		return parent
	}
	return pass.Current
}
