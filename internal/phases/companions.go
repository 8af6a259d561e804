package phases

import (
	"context"
	"slices"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/phaseline/phaseline/apis/status"
	"github.com/phaseline/phaseline/internal/engine/child"
	"github.com/phaseline/phaseline/internal/engine/rollout"
	"github.com/phaseline/phaseline/internal/kube/object"
)

// While a child with pods waits for its turn, so does what would bring the change in by another way: the config that
// its pods read when they next start, a Job that migrates for them, and what its author has put after it.

// findCompanions finds the changes that wait with the pending children.
func (r *restarts) findCompanions(ctx context.Context) (err error) {
	usedByNew, usedByOthers, ids := sets.New[object.ID](), sets.New[object.ID](), sets.New[string]()
	r.usedByOld = sets.New[object.ID]()
	isPending := map[int]bool{}
	for _, c := range r.children {
		if !c.isPending {
			usedByOthers = usedByOthers.Union(rollout.Uses(c.Body, c.isWorkload))
			continue
		}
		isPending[c.at] = true
		ids.Insert(c.ID)
		usedByNew = usedByNew.Union(rollout.Uses(c.Body, c.isWorkload))
		r.usedByOld = r.usedByOld.Union(rollout.Uses(c.live, c.isWorkload)).Insert(object.RefTo(c.live).ID)
	}

	var others []rendered
	for at, c := range r.pass.Rendered.Prepared {
		if !isPending[at] && c.Write == child.Apply && !c.Exempt || c.Run != "" && c.Fault == nil {
			others = append(others, rendered{Prepared: c, at: at})
		}
	}
	slices.SortStableFunc(others, func(a, b rendered) int { return a.Level - b.Level })
	for _, c := range others {
		id := c.Ref.ID
		isUsed := object.IsConfig(id.GroupKind()) && (usedByNew.Has(id) || r.usedByOld.Has(id))
		if !isUsed && c.Run == "" && !ids.HasAny(c.After...) {
			continue
		}
		if c.live, err = r.liveOf(ctx, c.Ref); err != nil {
			return err
		}
		if c.live != nil {
			r.begun = r.begun.Later(rollout.MarkOf(c.live).Turn)
		}
		if r.canWait(c, r.usedByOld.Has(id) || usedByOthers.Has(id)) {
			r.companions = append(r.companions, c)
			ids.Insert(c.ID)
		}
	}
	return r.addServants(ctx, others, ids)
}

// canWait reports whether a child has a change that is no repair. isNeeded says that pods need it before the turn.
func (r *restarts) canWait(c rendered, isNeeded bool) bool {
	if c.live == nil {
		return !isNeeded && !r.wasCreated(c.Ref.ID) && !r.hasRun(c.Ref.ID)
	}
	return c.Run == "" && !c.Matches(child.DigestOf(c.live))
}

// addServants keeps what exists only for a Job, such as its rights, from being made long before the Job is.
func (r *restarts) addServants(ctx context.Context, others []rendered, waiting sets.Set[string]) (err error) {
	for _, c := range others {
		isListed := slices.ContainsFunc(r.companions, func(listed rendered) bool { return listed.at == c.at })
		if isListed || len(c.Serves) == 0 || !waiting.HasAll(c.Serves...) {
			continue
		}
		if c.live, err = r.liveOf(ctx, c.Ref); err != nil {
			return err
		}
		if c.live == nil {
			r.companions = append(r.companions, c)
		}
	}
	return nil
}

func (r *restarts) hasRun(id object.ID) bool {
	return id.GroupKind() == object.Job && slices.ContainsFunc(r.pass.Record.FinishedJobs,
		func(job status.FinishedJob) bool { return job.Namespace == id.Namespace && job.Name == id.Name })
}

// spares reports whether an unwanted child has to stay until the turn. Without the last run of a Job, a revert would
// run it again.
func (r *restarts) spares(unwanted *unstructured.Unstructured) bool {
	id := object.RefTo(unwanted).ID
	return r.usedByOld.Has(id) || id.GroupKind() == object.Job && r.pass.Owner.RunSeries(id.Name) != ""
}
