package workload

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"runtime/debug"
	"slices"
	"sync"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/phaseline/phaseline/internal/engine/metrics"
	"github.com/phaseline/phaseline/internal/engine/outcome"
	"github.com/phaseline/phaseline/internal/engine/rollout"
	"github.com/phaseline/phaseline/internal/kube/cluster"
	"github.com/phaseline/phaseline/internal/kube/kubeerr"
	"github.com/phaseline/phaseline/internal/kube/object"
	"github.com/phaseline/phaseline/internal/version"
)

// This file joins a Reconciler and its passes to the module's rollout.Coordinator.

// build stands for the program.
var build = sync.OnceValue(func() string {
	info, _ := debug.ReadBuildInfo()
	return fmt.Sprintf("%x", sha256.Sum256(fmt.Append(nil, version.Version, info)))
})

// RolloutKey names one of the Reconciler's workloads to the Coordinator.
func (r *Reconciler) RolloutKey(key client.ObjectKey) rollout.Key {
	return rollout.Key{Controller: r.Kind.Name, NamespacedName: key}
}

func (r *Reconciler) joinRollouts() {
	joined := rollout.Controller{
		Name: r.Kind.Name, Rate: r.Kind.Pace.Rate,
		Requeue: func(key client.ObjectKey, delay time.Duration) {
			r.Queue.AddAfter(reconcile.Request{NamespacedName: key}, delay)
		},
		Warn: func(input rollout.Input, reason, message string) {
			about := object.Blank(input.Ref)
			about.SetUID(input.UID)
			r.Log.Info(message)
			r.Emit(about, Event{corev1.EventTypeWarning, reason, Shorten(message, MaxEventMessage)})
		},
	}
	// Sources have no kind of their own.
	if !r.gvk.Empty() {
		joined.List = r.listWorkloads
	}
	if !r.gvk.Empty() && !r.Kind.IsForeign() {
		r.Manager.kinds.Store(r.gvk.GroupKind(), &r.Kind)
	}
	if !r.gvk.Empty() && r.Kind.Report == InStatus {
		joined.Kind = r.gvk.GroupKind()
		r.Manager.Cluster.IgnoreStatusField(joined.Kind, rollout.StatusField)
	}
	r.Manager.Rollouts.Add(joined)
	// A rate needs a series that starts at 0.
	metrics.AddWaitingForRollouts(r.Kind.Name, 0)
	metrics.AddAppliedRollouts(r.Kind.Name, 0)
}

func (r *Reconciler) listWorkloads() (keys []client.ObjectKey, _ error) {
	started := r.started.Load()
	if started == nil {
		return nil, errors.New("the controller has not started")
	}
	c := r.Manager.Cluster
	if _, err := c.Workload(*started, r.gvk, client.ObjectKey{}); err != nil {
		return nil, kubeerr.IgnoreNotServed(err)
	}
	c.ReplayTo(r.gvk, c.Workloads(), func(_, obj client.Object) {
		if key := client.ObjectKeyFromObject(obj); r.Kind.IsWorkload(obj) && !r.isElsewhere(key) {
			keys = append(keys, key)
		}
	})
	return keys, nil
}

// IsWorkloadKind reports whether a kind is one of this program's own.
func (p *Pass) IsWorkloadKind(kind schema.GroupKind) bool {
	_, isOurs := p.reconciler.Manager.kinds.Load(kind)
	return isOurs
}

// RunsPods reports whether a kind is one of those, and has pods among its children or theirs.
// live is an object of it, or nil.
func (p *Pass) RunsPods(kind schema.GroupKind, live *unstructured.Unstructured) bool {
	return p.reconciler.Manager.runsPods(kind, live, nil)
}

func (m *Manager) runsPods(kind schema.GroupKind, live *unstructured.Unstructured, above []schema.GroupKind) bool {
	known, _ := m.kinds.Load(kind)
	ours, isOurs := known.(*Kind)
	if !isOurs || slices.Contains(above, kind) {
		return false
	}
	children := ours.ChildKinds
	if live != nil {
		children = ours.ChildKindsOf(live)
	}
	return slices.ContainsFunc(children, func(gvk schema.GroupVersionKind) bool {
		return rollout.IsRestartingKind(gvk.GroupKind()) || m.runsPods(gvk.GroupKind(), nil, append(above, kind))
	})
}

// History is that of the workload's renders.
func (p *Pass) History() *rollout.History { return &p.memory.renders }

// ReadByRender returns an object as the render has read it, or nil.
func (p *Pass) ReadByRender(id object.ID) *unstructured.Unstructured { return p.renderedFrom[id] }

// DescribeRender says what the render was made from. Only a workload with pods needs digests.
func (p *Pass) DescribeRender(needsDigests bool) rollout.Render {
	written := map[object.ID]bool{p.Owner.ID: true}
	for _, c := range p.Rendered.Prepared {
		written[c.Ref.ID] = true
	}
	var read []*unstructured.Unstructured
	for id, obj := range p.renderedFrom {
		if !written[id] && !p.Owner.Tracks(obj) {
			read = append(read, obj)
		}
	}
	manager := p.reconciler.Manager
	// What is no object, such as a flag or the cluster's version, is shared as the program is.
	program := build() + manager.Flags + p.otherInputs
	return rollout.Render{
		Own: p.OwnRevision, Generation: p.Object.GetGeneration(),
		Inputs:  p.History().Describe(read, p.GivenInputs, needsDigests),
		Program: rollout.Program(cmp.Or(manager.ValuesNamespace, manager.Operator.Namespace()), program),
	}
}

// AskForTurn tells the Coordinator of a render. It reports whether a pending change may be applied, and returns the
// turn to mark the children with. It completes w.
func (p *Pass) AskForTurn(ctx context.Context, w *rollout.Workload) (_ rollout.Turn, mayApply bool) {
	rollouts := p.reconciler.Manager.Rollouts
	p.identify(w)
	isProgram := func(c rollout.Change) bool { return c.IsProgram }
	if slices.ContainsFunc(w.WaitsFor, isProgram) || rollouts.FollowsProgram(w.Turn) {
		p.readControls(ctx, &w.Program)
	}
	if p.InPlan() {
		p.simulation.noteRollout(*w)
		return w.Turn, true
	}
	isFirst := !p.memory.hasJoinedRollouts
	p.memory.hasJoinedRollouts = true
	return rollouts.Ask(*w, isFirst, p.Now)
}

// LeaveRollouts is for a render without pods.
func (p *Pass) LeaveRollouts() {
	p.memory.hasJoinedRollouts = true
	p.reconciler.Manager.Rollouts.Leave(p.reconciler.RolloutKey(p.key))
}

func (p *Pass) identify(w *rollout.Workload) {
	w.Key = p.reconciler.RolloutKey(p.key)
	w.Host = cmp.Or(p.Host, w.Key)
	w.Name, w.Order = p.Owner.String(), p.Object.GetLabels()[rollout.OrderLabel]
}

// readControls reads the annotations of the operator's Namespace. Without that, the usual stages apply.
func (p *Pass) readControls(ctx context.Context, program *rollout.Input) {
	namespace := &metav1.PartialObjectMetadata{}
	namespace.SetGroupVersionKind(program.GVK())
	err := p.Cluster.NewReader(p.Secrets).Get(ctx, program.Key(), namespace)
	if client.IgnoreNotFound(err) != nil {
		p.Log.Info("The rollout of a new program cannot be paused or promoted", "error", err)
	}
	program.UID, program.Controls = namespace.UID, rollout.ControlsIn(namespace.Annotations)
}

// concludeRollouts tells the Coordinator how the steps have ended, and records the rollouts that concern the workload.
func (p *Pass) concludeRollouts(ctx context.Context) {
	if p.InPlan() {
		p.Record.RolloutTurn = nil
		return
	}
	end := p.Outcome()
	switch {
	case p.Deleting() || outcome.Of(p.Obstacle).Reason == outcome.ReasonTerminating:
		p.LeaveRollouts()
	case !p.memory.hasJoinedRollouts:
		p.recallTurn(ctx)
	}
	p.reconciler.Manager.Rollouts.Conclude(p.reconciler.RolloutKey(p.key), p.Now, end, &p.Record)
}

// recallTurn looks for a turn among the children, if no pass of this process has rendered them. The workload may be
// the very one that has halted a rollout.
func (p *Pass) recallTurn(ctx context.Context) {
	var w rollout.Workload
	for _, gvk := range p.Inventory().Kinds {
		isCustom := !cluster.IsBuiltIn(gvk.Group)
		if !isCustom && !rollout.IsRestartingKind(gvk.GroupKind()) {
			continue
		}
		children, err := p.Cluster.Labelled(ctx, gvk, p.Owner.Label)
		if kubeerr.IgnoreNotServed(err) != nil {
			return // The next pass tries again.
		}
		for _, obj := range children {
			w.Turn = w.Turn.Later(rollout.MarkOf(obj).Turn)
		}
	}
	p.memory.hasJoinedRollouts = true
	if w.Turn != (rollout.Turn{}) {
		p.identify(&w)
		p.reconciler.Manager.Rollouts.Recall(w)
	}
}
