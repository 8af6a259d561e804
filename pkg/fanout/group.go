package fanout

import (
	"cmp"
	"maps"
	"slices"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/sets"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/priorityqueue"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/phaseline/phaseline/apis/status"
	"github.com/phaseline/phaseline/internal/engine/child"
	"github.com/phaseline/phaseline/internal/engine/outcome"
	"github.com/phaseline/phaseline/internal/engine/report"
	"github.com/phaseline/phaseline/internal/kube/object"
	"github.com/phaseline/phaseline/internal/workload"
)

// tallyDelay gathers the outcomes of many sources into one write of the parent's status.
const tallyDelay = time.Second

// group is what the sources of one parent share.
type group[S any] struct {
	key              client.ObjectKey
	owner            child.Owner
	parent           *unstructured.Unstructured
	parents, sources *workload.Reconciler

	assigned *Assignment[S]
	// isListing is set while the sources of a new assignment are being found.
	isListing bool
	// areFilesDone is set once all its files are known to have had a pass.
	areFilesDone bool
	// record is the parent's, as far as it has been written. Sources store none of their own.
	record status.Record

	members map[object.ID]*member
	// busy counts the sources that are in a pass. isSlow is set while their passes are.
	busy   int
	isSlow bool
}

// member is what a group knows of one source.
type member struct {
	// hasReported says that its last pass has reached its end, so that record has all the kinds that it uses.
	isBusy, hasReported bool
	// isAwaited holds the tally up. wantsKinds is set while it waits for the parent to record its kinds.
	isAwaited, wantsKinds bool

	// isFoundAgain is set if a change has shown the source during a pass, which must then not be its last.
	isFoundAgain bool
	isSelected   bool
	// isWithheld is set while it waits for its turn in a rollout.
	isWithheld bool
	end        outcome.Outcome
	record     status.Record
	drift      report.Drift
	kept       []object.Ref
}

// keyOf returns a source's key in the queue, which has the parent as its namespace.
func (g *group[S]) keyOf(source object.ID) client.ObjectKey {
	return client.ObjectKey{Namespace: g.key.String(), Name: child.SourceName(source)}
}

func (g *group[S]) member(source object.ID) *member {
	if g.members[source] == nil {
		g.members[source] = &member{}
	}
	return g.members[source]
}

// enqueue puts the sources of a new assignment, which may be thousands, behind those that something has happened to.
func (g *group[S]) enqueue(source object.ID) {
	var options priorityqueue.AddOpts
	if g.member(source).isAwaited {
		options.Priority = new(handler.LowPriority / 2)
		g.sources.Manager.Rollouts.Expect(g.sources.RolloutKey(g.keyOf(source)), g.parents.RolloutKey(g.key))
	}
	g.sources.Queue.AddWithOpts(options, reconcile.Request{NamespacedName: g.keyOf(source)})
}

func (g *group[S]) requeueParent(delay time.Duration) {
	g.parents.Queue.AddAfter(reconcile.Request{NamespacedName: g.key}, delay)
}

// isAwaitingFiles holds up the files that have gone, until the others have claimed the children that they want.
func (g *group[S]) isAwaitingFiles() bool {
	if g.areFilesDone {
		return false
	}
	for source, m := range g.members {
		if m.isAwaited && g.assigned.Files.Has(source.Name) {
			return true
		}
	}
	g.areFilesDone = !g.isListing
	return g.isListing && len(g.assigned.Files) > 0
}

func (g *group[S]) finishedJobs() []status.FinishedJob {
	jobs := sets.New[status.FinishedJob]()
	for _, m := range g.members {
		jobs.Insert(m.record.FinishedJobs...)
	}
	return slices.SortedFunc(maps.Keys(jobs), func(a, b status.FinishedJob) int {
		return cmp.Or(cmp.Compare(a.Namespace, b.Namespace), cmp.Compare(a.Name, b.Name),
			cmp.Compare(a.Digest, b.Digest))
	})
}

// recordKinds adds the kinds that sources are waiting for, and ends the pass so that they are written.
func (g *group[S]) recordKinds(record *status.Record) error {
	before := len(record.ChildKinds)
	for _, m := range g.members {
		if m.wantsKinds {
			record.ChildKinds = append(record.ChildKinds, lacking(record.ChildKinds, m.record.ChildKinds)...)
		}
	}
	if len(record.ChildKinds) == before {
		return nil
	}
	return outcome.Wait(outcome.ReasonRecordingKinds, "recording the kinds of the children").After(time.Nanosecond)
}

// forgetKinds drops the kinds that no source uses, at a moment when none could be counting on one.
func (g *group[S]) forgetKinds(record *status.Record) {
	unused, isCalm := record.ChildKinds, true
	for _, m := range g.members {
		isCalm = isCalm && m.hasReported && !m.isBusy
		unused = lacking(m.record.ChildKinds, unused)
	}
	switch {
	case len(unused) == 0:
	case isCalm:
		record.ChildKinds = lacking(unused, record.ChildKinds)
		g.record.ChildKinds = slices.Clone(record.ChildKinds)
	default:
		g.requeueParent(tallyDelay)
	}
}

// lacking returns the wanted kinds that are not among the known ones, at any version.
func lacking(known, wanted []metav1.GroupVersionKind) []metav1.GroupVersionKind {
	return slices.DeleteFunc(slices.Clone(wanted), func(gvk metav1.GroupVersionKind) bool {
		return slices.ContainsFunc(known, func(other metav1.GroupVersionKind) bool {
			return other.Group == gvk.Group && other.Kind == gvk.Kind
		})
	})
}
