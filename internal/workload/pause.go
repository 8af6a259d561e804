package workload

import (
	"context"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/phaseline/phaseline/apis/status"
	"github.com/phaseline/phaseline/internal/engine/child"
	"github.com/phaseline/phaseline/internal/engine/outcome"
	"github.com/phaseline/phaseline/internal/kube/cluster"
	"github.com/phaseline/phaseline/internal/kube/kubeerr"
)

// A paused workload annotates the workloads among its children. They could not look at their parent instead: their
// controller may run in another process, which has no right to read it.

// PausedAnnotation stops every step that would write, while it is "true" on a workload.
const PausedAnnotation = "phaseline.io/paused"

// CheckUnpaused returns the outcome of an object that is paused, by its own annotation or with its parent, or nil.
func CheckUnpaused(obj metav1.Object) error {
	if obj.GetAnnotations()[PausedAnnotation] == "true" {
		return outcome.Wait(outcome.ReasonPaused, "paused by the annotation %s", PausedAnnotation)
	}
	// A deletion often means that the parent has gone, and then nobody may be left to resume the child.
	if parent := child.PausedBy(obj); parent != "" && obj.GetDeletionTimestamp() == nil {
		return outcome.Wait(outcome.ReasonPaused, "paused with %s, by the annotation %s",
			parent, child.PausedByAnnotation)
	}
	return nil
}

// Paused reports whether the workload is paused, and that counts for it.
func (p *Pass) Paused() bool { return p.CheckUnpaused() != nil }

// CheckUnpaused returns the outcome of a paused workload, or nil.
func (p *Pass) CheckUnpaused() error {
	if p.IgnoresPause {
		return nil
	}
	return CheckUnpaused(p.Object)
}

// workloadsUnder is the term under which the cache of children has those of an owner label that are workloads.
func workloadsUnder(label string) string { return "workloads under " + label }

// childWorkloads are the workloads among the children of one.
type childWorkloads struct {
	owner child.Owner
	kinds []schema.GroupVersionKind
}

// passPauseOn pauses or resumes the workloads among the children. It follows the steps, so that a child is resumed
// at its new spec, and does not first go back to the old one.
func (p *Pass) passPauseOn(ctx context.Context) error {
	m := p.memory
	pauses := p.PausesChildren || p.Paused()
	// A pass that was cut short may not have found out that it is paused.
	isUnreadSource := p.Obstacle != nil && p.Owner.HasParent()
	isCutShort := isUnreadSource || outcome.Of(p.Progress.Err).State == outcome.Superseded
	if m.isHeldByOthers || !pauses && (m.hasResumed || isCutShort) {
		return nil
	}

	// During a pass over the parent of a fan-out, only the last record has the kinds of its sources' children.
	recorded := slices.Concat(p.Record.ChildKinds, m.record.ChildKinds)
	children := &childWorkloads{p.Owner, p.Kind.childKindsWith(status.Record{ChildKinds: recorded})}
	if pauses {
		m.paused = children
	}
	unread, unwritten := children.setPaused(ctx, p.Cluster, pauses)
	seesAll := unread == nil && p.Record.Shard == p.Shard().String()
	m.hasResumed = !pauses && seesAll && unwritten == nil
	if m.hasResumed {
		m.paused = nil
	}
	if !pauses {
		// A kind that cannot be read fails the step that needs it.
		return unwritten
	}
	return outcome.Join(unread, unwritten)
}

// resumeLeftChildren is for an object that was paused, and has gone or is no workload any more. Its children may stay.
// stored is nil if the cache does not have it.
func (r *Reconciler) resumeLeftChildren(
	ctx context.Context, key client.ObjectKey, stored *unstructured.Unstructured,
) error {
	m := r.knownMemory(key)
	if m == nil || m.paused == nil {
		return nil
	}
	if stored == nil && r.Manager.Shard != nil {
		// It may only have moved to another shard.
		if live, err := m.tracker.FetchAsOperator(ctx, m.paused.owner.Ref); live != nil || err != nil {
			return err
		}
	}
	m.tracker.BeforeWrites(nil)
	err := outcome.Join(m.paused.setPaused(ctx, m.tracker, false))
	if err == nil {
		m.paused = nil
	}
	return err
}

// setPaused returns what could not be read apart from what could not be written.
func (c *childWorkloads) setPaused(ctx context.Context, t *cluster.Tracker, pauses bool) (unread, unwritten error) {
	// A write under the controller's own name would make a child that came from a backup look written since.
	manager := c.owner.Operator.FieldManager("pause")
	for _, gvk := range c.kinds {
		children, err := c.ofKind(ctx, t, gvk)
		unread = outcome.Join(unread, kubeerr.IgnoreNotServed(err))
		for _, obj := range children {
			changed := obj.DeepCopy()
			switch isWanted := pauses && c.owner.MayPause(obj); {
			case isWanted && child.PausedBy(obj) == "":
				c.owner.Pause(changed)
			case !isWanted && c.owner.HasPaused(obj):
				child.Resume(changed)
			default:
				continue
			}
			_, err := t.Change(ctx, obj, changed, manager)
			unwritten = outcome.Join(unwritten, err)
		}
	}
	return unread, unwritten
}

func (c *childWorkloads) ofKind(
	ctx context.Context, t *cluster.Tracker, gvk schema.GroupVersionKind,
) ([]*unstructured.Unstructured, error) {
	gvk, err := t.AnyVersion(ctx, gvk)
	if err != nil {
		return nil, err
	}
	// Only a custom kind has workloads.
	mapping, err := t.Resolve(ctx, gvk)
	if err != nil || mapping.Definition == nil {
		return nil, err
	}
	return t.Labelled(ctx, gvk, workloadsUnder(c.owner.Label))
}
