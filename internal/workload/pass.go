package workload

import (
	"context"
	"fmt"
	"slices"

	"github.com/go-logr/logr"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/phaseline/phaseline/apis/status"
	"github.com/phaseline/phaseline/internal/engine/apply"
	"github.com/phaseline/phaseline/internal/engine/child"
	"github.com/phaseline/phaseline/internal/engine/inventory"
	"github.com/phaseline/phaseline/internal/engine/report"
	"github.com/phaseline/phaseline/internal/engine/rollout"
	"github.com/phaseline/phaseline/internal/kube/cluster"
	"github.com/phaseline/phaseline/internal/kube/object"
)

// Pass is the state that the steps of one reconcile share.
type Pass struct {
	*Request
	Kind    *Kind
	Cluster *cluster.Tracker

	// The Origin sets these.

	// Current is the stored workload, as of the pass's last write to it.
	Current *unstructured.Unstructured
	// Revision stands for the workload as an input. Content is the same without what reports on it change.
	Revision, Content string
	// OwnRevision is Content without the parent of a source, which is among the GivenInputs. Host is that parent.
	OwnRevision string
	GivenInputs []rollout.Input
	Host        rollout.Key
	// Obstacle ends the pass before its first step.
	Obstacle error
	// Departed knows the workloads that have no more claim to their children.
	Departed                  func(child.Writer) bool
	LeavesEdits, IgnoresPause bool
	// StoredJobs are the finished Jobs that a restart would still know of.
	StoredJobs []status.FinishedJob
	// IsLast has the workload forgotten after this pass.
	IsLast bool

	// The steps set these.

	Progress Progress
	// Orphans has a deletion leave the children, although it was not asked to.
	Orphans bool
	// PausesChildren has the workloads among the children paused, although the workload itself is not.
	PausesChildren bool
	// Rendered is nil until Render has succeeded.
	Rendered *Rendered
	// Cause says why the render differs from what was last applied, if it does.
	Cause rollout.Cause
	// IsWithheld is set if children wait for the workload's turn in a rollout. Spares then says which are not pruned.
	IsWithheld bool
	Spares     func(*unstructured.Unstructured) bool
	// Synced has the result for each child that the pass has come to.
	Synced map[object.ID]apply.Result
	// Presence says which children are known to have existed.
	Presence map[object.ID]apply.Presence
	// Record and Children start as the last pass left them. The status is made of them, and of Drift and Unready.
	Record   status.Record
	Children []report.Child
	Drift    report.Drift
	Unready  *status.UnreadyChildren
	// StatusFields are written into the status beside those that the Go type has.
	StatusFields map[string]any
	// Kept are the unwanted children that stay for good, and Leaving those that have yet to go.
	Kept, Leaving []object.Ref
	// Pruned are those of Leaving that are the workload's to delete.
	Pruned []*unstructured.Unstructured

	reconciler *Reconciler
	memory     *memory
	key        client.ObjectKey
	inputs     *cluster.Reader
	// renderedFrom is what inputs had read when the render ended.
	renderedFrom map[object.ID]*unstructured.Unstructured
	// version is the resource version that the pass began with.
	version   string
	readiness map[object.ID]error
	changes   map[apply.Action][]change
	notices   []string
	news      []Event

	// childVersions stands for the live children that the render has read.
	childVersions uint64

	// hasReadChildren is set once the kind itself has looked at a child.
	hasReadChildren bool

	hasSettledJobs, hasOwnWarnings bool
}

// NewPass starts a pass. The Origin then has to Bind it.
func (r *Reconciler) NewPass(ctx context.Context, key client.ObjectKey) *Pass {
	m := r.memoryOf(key)
	m.tracker.BeforeWrites(nil)
	m.tracker.WithdrawEdits()
	p := &Pass{
		Request: NewRequest(nil, nil, logr.Discard()), Kind: &r.Kind, Cluster: m.tracker,
		IgnoresPause: r.Kind.IgnoresPause,
		Synced:       map[object.ID]apply.Result{}, Presence: map[object.ID]apply.Presence{},
		reconciler: r, memory: m, key: key,
		readiness: map[object.ID]error{}, changes: map[apply.Action][]change{},
	}
	p.inputs = m.tracker.NewReader(p.Secrets)
	p.Reader, p.liveChild, p.hasSucceeded = p.inputs, p.readChild, p.findSuccess
	p.Log = p.Secrets.Logger(logr.FromContextOrDiscard(ctx))
	p.Kinds = r.Manager.Schemas.For(m.tracker)
	p.simulation = r.Manager.Simulation
	p.ServedVersion = func(ctx context.Context, gvk schema.GroupVersionKind) (schema.GroupVersionKind, error) {
		gvk, err := m.tracker.AnyVersion(ctx, gvk)
		if err == nil {
			_, err = m.tracker.Definition(ctx, gvk)
		}
		return gvk, err
	}
	p.IsNamespaced = func(ctx context.Context, gvk schema.GroupVersionKind) (bool, error) {
		mapping, err := m.tracker.Definition(ctx, gvk)
		return mapping.Namespaced, err
	}
	return p
}

// Bind says whose pass it is. recall gives what is stored of an object that the process meets for the first time.
func (p *Pass) Bind(
	obj client.Object, current *unstructured.Unstructured, owner child.Owner,
	recall func() (status.Record, []report.Child),
) {
	p.Object, p.Current, p.Owner = obj, current, owner
	p.version = current.GetResourceVersion()
	p.guardReads(owner.Parent(), p.Scheme())

	m := p.memory
	if m.lifetime == nil || m.uid != owner.UID {
		calls := p.reconciler.callers.For(p.Cluster.Requeue)
		m.lifetime = &lifetime{uid: owner.UID, remembered: p.remembered, calls: calls}
		m.record, m.children = recall()
	}
	m.calls.BeginPass()
	p.remembered, p.calls = m.remembered, m.calls
	p.Record, p.Children = *m.record.DeepCopy(), slices.Clone(m.children)
}

// LastRecord is the record that the next pass starts with, unless a status is written.
func (p *Pass) LastRecord() *status.Record { return &p.memory.record }

// SetWarnings sets warnings that a render without any leaves in place.
func (p *Pass) SetWarnings(warnings []string) {
	p.Record.Warnings = slices.Clone(warnings) // Report masks them in place.
	p.hasOwnWarnings = true
}

// Stored returns the workload as the API server has it. A spec that does not fit the Go type is left out.
func (p *Pass) Stored() client.Object {
	obj, _ := p.Kind.decodeLeniently(p.Current)
	return obj
}

// Live returns a reader that asks the API server.
func (p *Pass) Live() client.Reader { return p.guard.wrap(p.Cluster.LiveReader(p.Secrets)) }

// GetChild reads from the cache of children.
func (p *Pass) GetChild(ctx context.Context, key client.ObjectKey, obj client.Object, opts ...client.GetOption) error {
	kind, err := object.KindOf(obj, p.Scheme())
	if err != nil {
		return err
	}
	p.hasReadChildren = true
	ref := object.NewRef(kind, key)
	live, err := p.Cluster.Child(ctx, ref)
	if live == nil && err == nil && cluster.ConfirmAbsence.IsIn(opts) {
		live, err = p.Cluster.Fetch(ctx, ref)
		if live != nil {
			p.Secrets.Learn(live)
			err = p.Cluster.AwaitUnlabelled(ctx, live)
		}
	}
	if err != nil {
		return err
	}
	if live == nil {
		return object.NotFound(ref.ID)
	}
	return object.Into(live, obj)
}

// Deleting reports whether the workload is being deleted.
func (p *Pass) Deleting() bool { return p.Current.GetDeletionTimestamp() != nil }

// Orphaning reports whether the deletion was asked to leave the children.
func (p *Pass) Orphaning() bool {
	uid := p.memory.orphaned.Load()
	return p.Orphans || uid != nil && *uid == p.Owner.UID || isOrphaning(p.Current)
}

// Scheme knows the Go types of all enabled kinds.
func (p *Pass) Scheme() *runtime.Scheme { return p.reconciler.Manager.GetScheme() }

// Applier returns what syncs the rendered children.
func (p *Pass) Applier() *apply.Applier {
	return &apply.Applier{
		Cluster: p.Cluster, Owner: p.Owner, FormerManagers: p.Kind.Takeover.FieldManagers, Departed: p.Departed,
		Inputs:      p.inputs,
		Revision:    fmt.Sprintln(p.Revision, p.memory.clock.ticks, p.calls.Revision(), p.childVersions, p.otherInputs),
		LeavesEdits: p.LeavesEdits, History: &p.memory.history, Now: p.Now, Resync: p.reconciler.resync(),
	}
}

// Inventory returns what finds and removes the children.
func (p *Pass) Inventory() *inventory.Inventory {
	found := &inventory.Inventory{
		Cluster: p.Cluster, Owner: p.Owner, Kinds: p.Kind.childKindsWith(p.Record),
		Removal: func(unwanted *unstructured.Unstructured) inventory.Removal {
			if p.Kind.OnRemove == nil {
				return inventory.ByPolicy
			}
			return p.Kind.OnRemove(p, unwanted)
		},
	}
	for _, c := range p.Children {
		// Looking for one that could never be created would fail as creating it did.
		if c.Created {
			found.Listed = append(found.Listed, c.Ref)
		}
	}
	return found
}

// ReclaimChildren ties children that were restored from a backup to the workload again. It comes before the render,
// which may tell the workload's children from other objects by their owner.
func (p *Pass) ReclaimChildren(ctx context.Context) error {
	if p.memory.reclaimed || p.Paused() || p.Orphaning() || p.Owner.UID == "" {
		return nil
	}
	err := p.Inventory().Reclaim(ctx)
	// A restored workload has a new UID, so there is nothing to look for once the process has seen it ready.
	p.memory.reclaimed = err == nil && p.Record.Provisioned
	return err
}
