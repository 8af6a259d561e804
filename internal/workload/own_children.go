package workload

import (
	"cmp"
	"context"
	"fmt"
	"hash/maphash"
	"slices"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/phaseline/phaseline/apis/status"
	"github.com/phaseline/phaseline/internal/engine/apply"
	"github.com/phaseline/phaseline/internal/engine/child"
	"github.com/phaseline/phaseline/internal/engine/outcome"
	"github.com/phaseline/phaseline/internal/kube/kubeerr"
	"github.com/phaseline/phaseline/internal/kube/object"
)

// LiveChild returns the object of one of the workload's own children, or nil. Without a cluster there is none.
// The object is shared: do not change it.
func (r *Request) LiveChild(ctx context.Context, c child.Child) (*unstructured.Unstructured, error) {
	if r.liveChild == nil {
		return nil, nil
	}
	return r.liveChild(ctx, c)
}

// HasSucceeded reports whether the stored status has the success of a Job that runs once.
func (r *Request) HasSucceeded(ctx context.Context, job child.Child) (bool, error) {
	if r.hasSucceeded == nil {
		return false, nil
	}
	return r.hasSucceeded(ctx, job)
}

func (p *Pass) findSuccess(ctx context.Context, job child.Child) (bool, error) {
	ref, err := p.refOf(ctx, job)
	return HasSuccessOf(p.StoredJobs, ref), err
}

// HasSuccessOf reports whether the records of Jobs have the success of one.
func HasSuccessOf(ends []status.FinishedJob, job object.Ref) bool {
	return slices.ContainsFunc(ends, func(end status.FinishedJob) bool {
		return end.Namespace == job.Namespace && end.Name == job.Name && !end.Started && !end.Failed
	})
}

var childSeed = maphash.MakeSeed()

func (p *Pass) readChild(ctx context.Context, c child.Child) (*unstructured.Unstructured, error) {
	live, err := p.findChild(ctx, c)
	if err != nil {
		// A plain error would stall the render.
		return nil, outcome.Of(err)
	}
	return live, nil
}

func (p *Pass) findChild(ctx context.Context, c child.Child) (*unstructured.Unstructured, error) {
	p.hasReadChildren = true
	ref, err := p.refOf(ctx, c)
	var live *unstructured.Unstructured
	if err == nil {
		live, err = p.Cluster.Child(ctx, ref)
	}
	if live == nil || !p.Owner.Owns(live) {
		return nil, kubeerr.IgnoreNotServed(err)
	}
	if p.Rendered == nil {
		p.childVersions += maphash.String(childSeed, fmt.Sprint(ref, live.GetResourceVersion()))
	}
	// What a server would fill in is unknown for an object that only a plan has made.
	if p.InPlan() && p.simulation.sandbox.HasMade(live) {
		return nil, nil
	}
	if object.IsConfig(ref.GroupKind()) {
		// The cache of children leaves out the data.
		full := object.Blank(ref)
		if err := p.inputs.Get(ctx, ref.Key(), full); err != nil {
			return nil, client.IgnoreNotFound(err)
		}
		return full, nil
	}
	return live, nil
}

// refOf names a child as it would be applied.
func (p *Pass) refOf(ctx context.Context, c child.Child) (ref object.Ref, err error) {
	scope := func(gvk schema.GroupVersionKind) (namespaced bool) {
		namespaced, err = p.Cluster.IsNamespaced(ctx, gvk)
		return namespaced
	}
	named := child.Child{Object: c.Object, Run: c.Run, RunInputs: c.RunInputs}
	prepared, invalid := child.Prepare([]child.Child{named}, p.Owner, p.Scheme(), scope)
	if err != nil || invalid != nil {
		return ref, cmp.Or(err, invalid)
	}
	return prepared[0].Ref, nil
}

// ResultOf returns what the pass has done with a child, by its rendered name. Without a namespace, that is looked for
// in the workload's too.
func (p *Pass) ResultOf(id object.ID) (result apply.Result, reached bool) {
	if _, reached := p.Synced[id]; !reached && id.Namespace == "" {
		id.Namespace = p.Owner.Namespace
	}
	if id.GroupKind() == object.Job && p.Rendered != nil {
		isRun := func(c child.Prepared) bool { return c.RenderedID() == id }
		if at := slices.IndexFunc(p.Rendered.Prepared, isRun); at >= 0 {
			id = p.Rendered.Prepared[at].Ref.ID
		}
	}
	result, reached = p.Synced[id]
	return result, reached
}
