package phases

import (
	"context"
	"slices"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/phaseline/phaseline/internal/engine/apply"
	"github.com/phaseline/phaseline/internal/engine/child"
	"github.com/phaseline/phaseline/internal/engine/outcome"
	"github.com/phaseline/phaseline/internal/engine/rollout"
	"github.com/phaseline/phaseline/internal/kube/kubeerr"
	"github.com/phaseline/phaseline/internal/kube/object"
	"github.com/phaseline/phaseline/internal/workload"
)

// restarts are the children of a render that have pods, and what it would do to them.
type restarts struct {
	pass     *workload.Pass
	children []podsChild
	// companions are the changes that wait with those that are pending.
	companions []rendered
	// usedByOld is what the pods that would restart need, and begun is the latest turn that a companion shows.
	usedByOld sets.Set[object.ID]
	begun     rollout.Turn
	// isFrozen is set if the render holds a child with pods, or has failed to make it.
	isFrozen bool
}

// rendered is a child with its index in the render, and with its object if there is one.
type rendered struct {
	child.Prepared
	at   int
	live *unstructured.Unstructured
}

// podsChild is a child that has pods. Its live object may be one of another name that it replaces.
type podsChild struct {
	rendered
	isWorkload bool
	// pods is the digest of its pods as they are rendered, and mark is that of the live object.
	pods string
	mark rollout.Mark
	// isPending is set if applying it would restart pods.
	isPending bool
}

// unmarkedPods has the digests of the pods of children that an earlier release has written, and that are up to date.
type unmarkedPods map[object.ID]string

func findRestarts(ctx context.Context, pass *workload.Pass) (*restarts, error) {
	r := &restarts{pass: pass}
	for at, c := range pass.Rendered.Prepared {
		if err := r.add(ctx, rendered{Prepared: c, at: at}); err != nil {
			return nil, err
		}
	}
	if err := r.findReplaced(ctx); err != nil || !r.isPending() {
		return r, err
	}
	return r, r.findCompanions(ctx)
}

func (r *restarts) add(ctx context.Context, c rendered) (err error) {
	kind := c.Ref.GroupKind()
	hasPods := rollout.RestartsPods(c.Body)
	if !hasPods && !c.RunsPods && !r.pass.IsWorkloadKind(kind) {
		return nil
	}
	if c.Write != child.Apply {
		r.isFrozen = r.isFrozen || c.Write == child.Hold
		return nil
	}
	if c.live, err = r.liveOf(ctx, c.Ref); err != nil {
		return err
	}
	isWorkload := c.RunsPods || r.pass.RunsPods(kind, c.live)
	if !hasPods && !isWorkload {
		return nil
	}
	found := podsChild{rendered: c, isWorkload: isWorkload, pods: rollout.PodsDigest(c.Prepared, isWorkload)}
	if c.live != nil {
		found.mark = rollout.MarkOf(c.live)
		found.isPending = r.wouldRestart(found)
	}
	r.children = append(r.children, found)
	return nil
}

// liveOf returns the object of a child, if the workload decides its content. One that a replaced operator has made is
// not in the cache of children, and is known only if the render has read it.
func (r *restarts) liveOf(ctx context.Context, ref object.Ref) (*unstructured.Unstructured, error) {
	if r.pass.Synced[ref.ID].Err != nil {
		return nil, nil //nolint:nilerr // That error is reported, and the child is not written.
	}
	live, err := r.pass.Cluster.Child(ctx, ref)
	if err != nil {
		return nil, kubeerr.IgnoreNotServed(err)
	}
	if read := r.pass.ReadByRender(ref.ID); live == nil && read != nil && r.pass.Owner.IsReferencedBy(read) {
		live = read
	}
	if live == nil || !r.isOurs(live) {
		return nil, nil
	}
	return live, nil
}

func (r *restarts) isOurs(live *unstructured.Unstructured) bool {
	owner := r.pass.Owner
	_, isSigned := child.WriterOf(live)
	isOurs := owner.HasSigned(live) || !isSigned && (owner.Tracks(live) || owner.IsReferencedBy(live))
	return isOurs && live.GetDeletionTimestamp() == nil
}

func (r *restarts) wouldRestart(c podsChild) bool {
	if c.Exempt || rollout.LeavesPodsAlone(c.Body, c.live) {
		return false
	}
	if c.mark.Pods != "" {
		return c.mark.Pods != c.pods
	}
	known := workload.Remember[unmarkedPods](r.pass.Request)
	applied := child.DigestOf(c.live)
	switch {
	case c.Matches(applied):
		if *known == nil {
			*known = unmarkedPods{}
		}
		(*known)[c.Ref.ID] = c.pods
		return false
	case (*known)[c.Ref.ID] != "":
		return (*known)[c.Ref.ID] != c.pods
	}
	// One that somebody has stripped of its marks only needs a repair.
	return applied != "" || !r.pass.Owner.Wrote(c.live)
}

// findReplaced pairs the new children with those that would be pruned. A new name or kind restarts pods too.
func (r *restarts) findReplaced(ctx context.Context) error {
	isNew := func(c podsChild) bool { return c.live == nil }
	if !slices.ContainsFunc(r.children, isNew) {
		return nil
	}
	unwanted, err := r.unwantedWithPods(ctx)
	for i, c := range r.children {
		if isNew(c) && len(unwanted) > 0 && !r.wasCreated(c.Ref.ID) {
			c.live, c.mark, unwanted = unwanted[0], rollout.MarkOf(unwanted[0]), unwanted[1:]
			c.isPending = !c.Exempt && !rollout.LeavesPodsAlone(c.Body, c.live)
			r.children[i] = c
		}
	}
	return err
}

func (r *restarts) unwantedWithPods(ctx context.Context) (unwanted []*unstructured.Unstructured, _ error) {
	for _, gvk := range r.pass.Inventory().Kinds {
		isRendered := func(c podsChild) bool { return c.Ref.GroupKind() == gvk.GroupKind() }
		if !rollout.IsRestartingKind(gvk.GroupKind()) && !slices.ContainsFunc(r.children, isRendered) {
			continue
		}
		labelled, err := r.pass.Cluster.Labelled(ctx, gvk, r.pass.Owner.Label)
		if kubeerr.IgnoreNotServed(err) != nil {
			return nil, err
		}
		for _, obj := range labelled {
			isWanted := func(c child.Prepared) bool { return c.Ref.ID == object.RefTo(obj).ID }
			isPruned := r.pass.Owner.PolicyOf(obj).Deletes() && !slices.ContainsFunc(r.pass.Rendered.Prepared, isWanted)
			if isPruned && r.pass.Owner.Owns(obj) && r.isOurs(obj) {
				unwanted = append(unwanted, obj)
			}
		}
	}
	slices.SortFunc(unwanted, object.Compare)
	return unwanted, nil
}

// wasCreated tells a child that somebody has deleted from a new one, as far as the workload's record goes.
func (r *restarts) wasCreated(id object.ID) bool { return r.pass.Presence[id] != apply.Unseen }

func (r *restarts) isPending() bool {
	return slices.ContainsFunc(r.children, func(c podsChild) bool { return c.isPending })
}

// waiting returns the children that wait if the change has to.
func (r *restarts) waiting() (waiting []rendered) {
	for _, c := range r.children {
		if c.isPending {
			waiting = append(waiting, c.rendered)
		}
	}
	return append(waiting, r.companions...)
}

// digest stands for those, or is empty if there are none.
func (r *restarts) digest() string {
	var digests []string
	for _, c := range r.waiting() {
		digests = append(digests, c.Digest())
	}
	if len(digests) == 0 {
		return ""
	}
	return rollout.Target(digests)
}

// target stands for all pods as they are rendered.
func (r *restarts) target() string {
	var digests []string
	for _, c := range r.children {
		digests = append(digests, c.Ref.Name+c.pods)
	}
	return rollout.Target(digests)
}

// mark returns that of a pending child, or else of any.
func (r *restarts) mark() (mark rollout.Mark) {
	for _, c := range r.children {
		if c.isPending {
			return c.mark
		}
		if mark.Program == "" {
			mark = c.mark
		}
	}
	return mark
}

// turn returns the latest that any child shows.
func (r *restarts) turn() (turn rollout.Turn) {
	for _, c := range r.children {
		turn = turn.Later(c.mark.Turn)
	}
	return turn.Later(r.begun)
}

// readiness says how the pods that there are fare.
func (r *restarts) readiness(ctx context.Context) error {
	var errs []error
	for _, c := range r.children {
		if c.live != nil {
			errs = append(errs, r.pass.Readiness(ctx, c.live, c.Child))
		}
	}
	return outcome.Join(errs...)
}
