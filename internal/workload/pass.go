package workload

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/go-logr/logr"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/phaseline/phaseline/apis/status"
	"github.com/phaseline/phaseline/internal/apply"
	"github.com/phaseline/phaseline/internal/child"
	"github.com/phaseline/phaseline/internal/cluster"
	"github.com/phaseline/phaseline/internal/inventory"
	"github.com/phaseline/phaseline/internal/object"
	"github.com/phaseline/phaseline/internal/outcome"
	"github.com/phaseline/phaseline/internal/redact"
	"github.com/phaseline/phaseline/internal/report"
)

// PausedAnnotation stops every step that would write, while it is "true" on a workload.
const PausedAnnotation = "phaseline.io/paused"

// Pass is the state that the steps of one reconcile share.
type Pass[T client.Object] struct {
	*Request[T]
	Kind    *Kind[T]
	Owner   child.Owner
	Cluster *cluster.Tracker

	// Rendered is nil until Render has succeeded.
	Rendered *Rendered
	// Synced has the result for each planned child that the pass has come to.
	Synced map[object.ID]apply.Result

	// Record and Children start as the last pass left them. The status is made from them.
	Record   status.Record
	Children []report.Child

	reconciler *Reconciler[T]
	memory     *memory
	stored     *unstructured.Unstructured
	inputs     *cluster.Reader
	secrets    redact.Secrets
	changes    map[apply.Action][]*unstructured.Unstructured
	notices    []string
}

func (r *Reconciler[T]) newPass(ctx context.Context, stored *unstructured.Unstructured) (*Pass[T], error) {
	obj, err := decode[T](stored)
	if err != nil {
		return nil, err
	}
	m := r.memoryOf(client.ObjectKeyFromObject(stored))
	if m.lifetime == nil || m.uid != stored.GetUID() {
		m.lifetime = &lifetime{uid: stored.GetUID()}
		m.record, m.children = report.Recall(obj)
	}

	p := &Pass[T]{
		Kind:       &r.Kind,
		Owner:      child.NewOwner(r.Kind.Controller, stored),
		Cluster:    m.tracker,
		Synced:     map[object.ID]apply.Result{},
		Record:     *m.record.DeepCopy(),
		Children:   slices.Clone(m.children),
		reconciler: r,
		memory:     m,
		stored:     stored,
		changes:    map[apply.Action][]*unstructured.Unstructured{},
	}
	p.inputs = m.tracker.NewReader(&p.secrets)
	p.Request = NewRequest(obj, p.inputs, logr.FromContextOrDiscard(ctx))
	return p, nil
}

// Deleting reports whether the workload is being deleted.
func (p *Pass[T]) Deleting() bool { return p.stored.GetDeletionTimestamp() != nil }

// Orphaning reports whether the deletion was asked to leave the children.
func (p *Pass[T]) Orphaning() bool {
	uid := p.memory.orphaned.Load()
	return uid != nil && *uid == p.Owner.UID || isOrphaning(p.stored)
}

// Paused reports whether the workload carries PausedAnnotation.
func (p *Pass[T]) Paused() bool { return p.Object.GetAnnotations()[PausedAnnotation] == "true" }

// Scheme knows the Go types of all enabled kinds.
func (p *Pass[T]) Scheme() *runtime.Scheme { return p.reconciler.Manager.GetScheme() }

// Render sets Rendered, once.
func (p *Pass[T]) Render(ctx context.Context) error {
	if p.Rendered != nil {
		return nil
	}
	var lookupErr error
	scope := func(gvk schema.GroupVersionKind) bool {
		namespaced, err := p.Cluster.IsNamespaced(ctx, gvk)
		lookupErr = cmp.Or(lookupErr, err)
		return namespaced
	}
	rendered, err := p.reconciler.render(ctx, p.Request, World{Reader: p.Reader, Scheme: p.Scheme(), Scope: scope})

	// A render that went on after a failed read may lack children, which would be pruned.
	if failure := cmp.Or(p.inputs.Failure(), lookupErr); failure != nil {
		return failure
	}
	if _, decided := errors.AsType[outcome.Outcome](err); decided {
		return err
	}
	if err != nil {
		return outcome.Stall(outcome.ReasonRenderFailed, "%v", err)
	}

	for _, planned := range rendered.Planned {
		p.secrets.Learn(planned.Body)
	}
	p.Rendered, p.Record.Warnings = rendered, slices.Clone(rendered.Warnings)
	return nil
}

// Applier returns what syncs the rendered children.
func (p *Pass[T]) Applier() *apply.Applier {
	// Our status is no input, so the resource version serves only where there is no generation.
	revision := fmt.Sprint(p.Rendered.Revision, p.stored.GetGeneration(), p.stored.GetLabels(), p.stored.GetAnnotations())
	if p.stored.GetGeneration() == 0 {
		revision += p.stored.GetResourceVersion()
	}
	_, sole := p.Kind.Workload.(Singleton)
	return &apply.Applier{
		Cluster: p.Cluster, Owner: p.Owner, FormerManagers: p.Kind.FormerManagers, Sole: sole,
		Inputs: p.inputs, Revision: revision,
		History: &p.memory.history, Now: p.Now, Resync: p.reconciler.Manager.Resync,
	}
}

// Inventory returns what finds and removes the children.
func (p *Pass[T]) Inventory() *inventory.Inventory {
	found := &inventory.Inventory{
		Cluster: p.Cluster, Owner: p.Owner, Kinds: slices.Clone(p.Kind.ChildKinds),
		Fate: func(unwanted *unstructured.Unstructured) inventory.Fate {
			if disposer, ok := p.Kind.Workload.(Disposer[T]); ok {
				return disposer.Dispose(p, unwanted)
			}
			return inventory.ByPolicy
		},
	}
	for _, gvk := range p.Record.ChildKinds {
		found.Kinds = append(found.Kinds, schema.GroupVersionKind(gvk))
	}
	for _, c := range p.Children {
		found.Listed = append(found.Listed, c.Ref)
	}
	return found
}

// Changed notes a write to a child, for the pass's events.
func (p *Pass[T]) Changed(action apply.Action, obj *unstructured.Unstructured) {
	p.changes[action] = append(p.changes[action], obj)
}

// Notice notes something that has just happened and deserves a Warning event.
func (p *Pass[T]) Notice(messages ...string) { p.notices = append(p.notices, messages...) }

// report sums the pass up. All text that leaves the pass goes through here, and loses its secrets.
func (p *Pass[T]) report(progress Progress) report.Report {
	found := report.Report{
		Generation: p.stored.GetGeneration(), Now: p.Now, Deleting: p.Deleting(),
		Steps: progress.Steps, Step: progress.Step, Outcome: outcome.Of(progress.Err),
		Children: p.Children, Record: p.Record,
	}
	found.Record.Provisioned = found.Record.Provisioned || found.Ready()
	if p.Rendered != nil {
		found.Facts = p.Rendered.Facts
	}

	clean := func(text string) string { return shorten(p.secrets.Mask(text), maxMessage) }
	found.Outcome.Message = clean(found.Outcome.Message)
	for i, c := range found.Children {
		if c.Message != report.ChildApplied {
			found.Children[i].Message = clean(c.Message)
		}
	}
	for i, warning := range found.Record.Warnings {
		found.Record.Warnings[i] = clean(warning)
	}
	p.memory.children = found.Children
	return found
}
