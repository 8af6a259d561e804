package fanout

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/sets"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/phaseline/phaseline/apis/status"
	"github.com/phaseline/phaseline/internal/engine/outcome"
	"github.com/phaseline/phaseline/internal/engine/rollout"
	"github.com/phaseline/phaseline/internal/kube/cluster"
	"github.com/phaseline/phaseline/internal/kube/object"
	"github.com/phaseline/phaseline/internal/workload"
	"github.com/phaseline/phaseline/pkg/phaseline"
)

// parentOrigin wraps the usual Origin of the parents.
//
// A parent's status records the kinds and the finished Jobs of its sources' children. To the phases those would look
// like the parent's own and unwanted, so they are set aside while the pass runs.
type parentOrigin[P client.Object, S any] struct {
	workload.Origin
	*FanOut[P, S]
}

// parentPass is a pass over a parent, with the record of its sources.
type parentPass struct {
	*workload.Pass
	record status.Record
	kept   []object.Ref
}

func passOf[P client.Object](req *phaseline.Request[P]) *parentPass {
	return workload.Remember[parentPass](workload.Unwrap(req))
}

func (o parentOrigin[P, S]) Open(ctx context.Context, key client.ObjectKey) (*workload.Pass, error) {
	pass, err := o.Origin.Open(ctx, key)
	if pass == nil || err != nil {
		return pass, err
	}
	if pass.Obstacle == nil {
		ctx, cancel := context.WithTimeout(ctx, o.parents.Manager.PassTimeout)
		defer cancel()
		// Each source has an owner label of its own, so this looks among all children.
		pass.Obstacle = pass.EnterShard(ctx, pass.Owner.Operator.ChildLabel())
	}
	if !o.isAssigned(key) {
		o.setListed(key, false)
	}
	record := status.Record{ChildKinds: pass.Record.ChildKinds, FinishedJobs: pass.Record.FinishedJobs}
	if !pass.Paused() {
		record.RolloutTurn = pass.Record.RolloutTurn
	}
	*workload.Remember[parentPass](pass.Request) = parentPass{Pass: pass, record: record}
	pass.Record.ChildKinds, pass.Record.FinishedJobs = nil, nil
	return pass, nil
}

func (o parentOrigin[P, S]) Close(ctx context.Context, pass *workload.Pass) error {
	current := workload.Remember[parentPass](pass.Request)
	pass.Record.ChildKinds, pass.Record.FinishedJobs = current.record.ChildKinds, current.record.FinishedJobs
	pass.Record.Warnings = append(pass.Record.Warnings, current.record.Warnings...)
	pass.Kept = append(pass.Kept, current.kept...)
	pass.Record.RolloutTurn = cmp.Or(pass.Record.RolloutTurn, current.record.RolloutTurn)
	*current = parentPass{}
	return o.Origin.Close(ctx, pass)
}

// Preview renders the parent, and then each source that the Assignment among its Facts selects.
func (o parentOrigin[P, S]) Preview(
	ctx context.Context, parent *unstructured.Unstructured, world workload.World,
) ([]*workload.Rendered, error) {
	all, err := o.Origin.Preview(ctx, parent, world)
	if err != nil {
		return nil, err
	}
	assigned, isAssigned := all[0].Facts.(Assignment[S])
	if !isAssigned {
		return all, nil
	}
	candidates := &metav1.PartialObjectMetadataList{}
	candidates.SetGroupVersionKind(assigned.Kind)
	if err := world.Reader.List(ctx, candidates, client.MatchingLabelsSelector{Selector: assigned.Labels}); err != nil {
		return nil, err
	}
	for _, candidate := range candidates.Items {
		candidate.SetGroupVersionKind(assigned.Kind)
		owner := all[0].Owner.ForSource(&candidate, o.kind.OwnerAnnotation)
		source, err := o.classify(ctx, world.Reader, &assigned, owner, &candidate)
		if err == nil && source.State != Selected {
			continue
		}
		var rendered *workload.Rendered
		if err == nil {
			rendered, err = o.sources.Kind.Preview(ctx, source, owner, world)
		}
		all = append(all, cmp.Or(rendered, &workload.Rendered{Owner: owner, Err: err}))
	}
	if len(all) == 1 && assigned.NoneSelected != "" {
		all[0].Warnings = append(all[0].Warnings, assigned.NoneSelected)
	}
	return all, nil
}

// Assign sets a parent's sources to work, and keeps finding new ones for as long as each pass repeats it.
func (f *FanOut[P, S]) Assign(ctx context.Context, req *phaseline.Request[P], assigned Assignment[S]) error {
	select {
	case <-f.started:
	case <-ctx.Done():
		return ctx.Err()
	}
	pass := passOf(req)
	assigned.leavesEdits = pass.LeavesEdits
	assigned.regenerate = pass.Current.GetAnnotations()[workload.RegenerateAnnotation]
	assigned.input = rollout.NewInput(pass.Current, assigned.Revision+assigned.regenerate)
	assigned.Revision = fmt.Sprintln(pass.Owner.UID, pass.Owner.ShardLabels(),
		assigned.Revision, assigned.Withdraw, assigned.leavesEdits, assigned.regenerate, assigned.input.Controls)
	g, isNew := f.reassign(pass, &assigned)
	defer f.setListed(g.key, true)
	pass.SettleJobs(nil) // The sources do.

	// An observer with a new tag starts with all objects that there are.
	tag := fmt.Sprintf("%p/%s", g, assigned.Revision)
	var errs []error
	if !assigned.Kind.Empty() {
		addCandidate := func(before, after client.Object) {
			if assigned.isCandidate(before) || assigned.isCandidate(after) {
				f.add(g, object.NewRef(assigned.Kind, client.ObjectKeyFromObject(cmp.Or(after, before))).ID)
			}
		}
		errs = append(errs, pass.Cluster.Observe(ctx, assigned.Kind, cluster.Inputs, tag, addCandidate))
	}
	for _, recorded := range pass.record.ChildKinds {
		errs = append(errs, f.observeChildren(ctx, pass, g, schema.GroupVersionKind(recorded), tag))
	}
	if isNew {
		for _, name := range sets.List(assigned.Files) {
			f.add(g, object.Named(FileKind.WithVersion(""), name).ID)
		}
	}

	err := outcome.Join(errs...)
	f.mu.Lock()
	defer f.mu.Unlock()
	g.isListing = g.isListing && err != nil
	return outcome.Join(g.recordKinds(&pass.record), err)
}

// observeChildren finds the sources that went, or ceased to match, while nobody watched.
func (f *FanOut[P, S]) observeChildren(
	ctx context.Context, pass *parentPass, g *group[S], gvk schema.GroupVersionKind, tag string,
) error {
	gvk, err := pass.Cluster.AnyVersion(ctx, gvk)
	if err == nil {
		// Sources look up the names of new children here. Without a reader that stays, each would list the kind again.
		_, err = pass.Cluster.IsTaken(ctx, object.Named(gvk, ""))
	}
	if err == nil {
		owner := pass.Owner
		err = pass.Cluster.Observe(ctx, gvk, cluster.Children, tag, func(before, after client.Object) {
			if before == nil {
				for _, source := range owner.SourcesOf(after) {
					f.add(g, source)
				}
			}
		})
	}
	if cluster.IsNotServed(err) {
		return nil
	}
	return err
}

func (f *FanOut[P, S]) reassign(pass *parentPass, assigned *Assignment[S]) (g *group[S], isNew bool) {
	f.mu.Lock()
	defer f.mu.Unlock()
	key := pass.Owner.Key()
	if f.groups[key] == nil {
		f.groups[key] = &group[S]{key: key, parents: f.parents, sources: f.sources, members: map[object.ID]*member{}}
	}
	g = f.groups[key]
	g.owner, g.parent = pass.Owner, pass.Current

	isNew = g.assigned == nil || g.assigned.Revision != assigned.Revision
	if isNew {
		g.assigned, g.isListing, g.areFilesDone = assigned, true, false
	}
	f.setListed(key, !g.isListing)
	// The record that a pass starts with has been written, so children of its kinds can be found after a crash.
	hasNewKinds := !slices.Equal(g.record.ChildKinds, pass.record.ChildKinds)
	g.record = *pass.record.DeepCopy()
	for source, m := range g.members {
		m.isAwaited = m.isAwaited || isNew
		if isNew || hasNewKinds && m.wantsKinds {
			g.enqueue(source)
		}
	}
	return g, isNew
}

func (f *FanOut[P, S]) isAssigned(key client.ObjectKey) bool {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.groups[key] != nil
}

// setListed holds the rollouts among a parent's sources while some may be unknown, as one that has failed may be.
func (f *FanOut[P, S]) setListed(key client.ObjectKey, isListed bool) {
	f.parents.Manager.Rollouts.SetListed(f.parents.RolloutKey(key), isListed)
}

// add makes a workload of a source. One that is known already is requeued by its own reads.
func (f *FanOut[P, S]) add(g *group[S], source object.ID) {
	f.mu.Lock()
	defer f.mu.Unlock()
	switch m := g.members[source]; {
	case m == nil:
		g.member(source).isAwaited = g.isListing
		g.enqueue(source)
	case m.isBusy:
		m.isAwaited, m.isFoundAgain = m.isAwaited || g.isListing, true
	}
}

func (f *FanOut[P, S]) dismiss(key client.ObjectKey) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if g := f.groups[key]; g != nil {
		delete(f.groups, key)
		for source := range g.members {
			f.sources.Requeue(g.keyOf(source))
		}
	}
}

// Suspend ends the work on a parent's sources, until the next Assign. Their children stay as they are.
func (f *FanOut[P, S]) Suspend(req *phaseline.Request[P]) {
	pass := passOf(req)
	f.mu.Lock()
	if g := f.groups[pass.Owner.Key()]; g != nil && g.owner.UID == pass.Owner.UID {
		// The sources may have seen Jobs finish since the last tally, and nothing else would remember those.
		for _, job := range g.finishedJobs() {
			if !slices.Contains(pass.record.FinishedJobs, job) {
				pass.record.FinishedJobs = append(pass.record.FinishedJobs, job)
			}
		}
		pass.LastRecord().FinishedJobs = slices.Clone(pass.record.FinishedJobs)
	}
	f.mu.Unlock()
	f.setListed(pass.Owner.Key(), false)
	f.dismiss(pass.Owner.Key())
}

// Interrupt is for a pass that cannot Assign. The sources carry on, unless the parent was edited since it last could.
func (f *FanOut[P, S]) Interrupt(req *phaseline.Request[P]) {
	f.mu.Lock()
	g := f.groups[client.ObjectKeyFromObject(req.Object)]
	isOutdated := g != nil &&
		(g.owner.UID != req.Object.GetUID() || g.parent.GetGeneration() != req.Object.GetGeneration())
	f.mu.Unlock()
	if isOutdated {
		f.Suspend(req)
	}
}
