package workload

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/go-logr/logr"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/phaseline/phaseline/internal/engine/child"
	"github.com/phaseline/phaseline/internal/engine/outcome"
	"github.com/phaseline/phaseline/internal/kube/object"
	"github.com/phaseline/phaseline/internal/kube/redact"
	"github.com/phaseline/phaseline/internal/template/catalog"
)

// World is the files that the command render uses in the place of a cluster.
type World struct {
	Reader client.Reader
	Kinds  catalog.Catalog
	Scheme *runtime.Scheme
	Scope  object.Scope
	// Secrets are those that Reader has read.
	Secrets *redact.Secrets
}

// Rendered is a render with its children prepared.
type Rendered struct {
	Desired
	Owner    child.Owner
	Prepared []child.Prepared
	// OnDelete are the Jobs that run when the workload is deleted, and what serves them. They then replace Prepared.
	OnDelete []child.Prepared
	// Err is set in the place of all else for a preview that has failed alone, or has to wait.
	Err error
}

// render is the one path from a workload to its children, in the operator and offline alike.
func (k *Kind) render(
	ctx context.Context, req *Request, scheme *runtime.Scheme, scope object.Scope,
) (*Rendered, error) {
	req.Types = scheme
	desired, err := k.Workload.Render(ctx, req)
	if err := cmp.Or(err, req.guard.refusal()); err != nil {
		return nil, err
	}
	children, err := child.Prepare(desired.Children, req.Owner, scheme, scope)
	if err != nil {
		return nil, err
	}
	rendered := &Rendered{Desired: desired, Owner: req.Owner}
	for _, c := range children {
		if err := k.checkOrder(c, rendered); err != nil {
			return nil, fmt.Errorf("%s: %w", c.RenderedID(), err)
		}
		rendered.Warnings = append(rendered.Warnings, c.Warnings()...)
	}
	rendered.Prepared, rendered.OnDelete = child.SplitByTime(children)
	return rendered, nil
}

// checkOrder refuses an order that the kind could not keep.
func (k *Kind) checkOrder(c child.Prepared, rendered *Rendered) error {
	lacksKind := func(earlier object.ID) bool { return earlier.Kind == "" }
	switch {
	case len(c.CreateAfter) > 0 && (!rendered.InOrder || slices.ContainsFunc(c.CreateAfter, lacksKind)):
		return errors.New("CreateAfter needs Desired.InOrder, and the kind and namespace of each child")
	case c.Run == child.OnDelete && (k.IsForeign() || rendered.Owner.HasParent()):
		return fmt.Errorf("it cannot run on-delete: %s is another controller's, and gets no finalizer of ours",
			rendered.Owner.Ref)
	case c.Run != "" && k.Report == InEvents && !rendered.Owner.HasParent():
		return errors.New("it cannot run once: a kind that reports in events has no place to record that it has")
	}
	return nil
}

// Preview renders one workload without a cluster.
func (k *Kind) Preview(ctx context.Context, obj client.Object, owner child.Owner, world World) (*Rendered, error) {
	req := NewRequest(obj, world.Reader, logr.Discard())
	req.Owner, req.Kinds, req.Secrets, req.IsPreview = owner, world.Kinds, world.Secrets, true
	req.IsNamespaced = func(_ context.Context, gvk schema.GroupVersionKind) (bool, error) {
		return world.Scope(gvk), nil
	}
	req.guardReads(owner.Parent(), world.Scheme)
	rendered, err := k.render(ctx, req, world.Scheme, world.Scope)
	if outcome.Of(err).Reason == outcome.ReasonCalling {
		return &Rendered{Owner: owner, Err: err}, nil
	}
	return rendered, err
}

// Render sets Rendered, once.
func (p *Pass) Render(ctx context.Context) error {
	if p.Rendered != nil {
		return nil
	}
	var lookupErr error
	scope := func(gvk schema.GroupVersionKind) bool {
		namespaced, err := p.Cluster.IsNamespaced(ctx, gvk)
		lookupErr = cmp.Or(lookupErr, err)
		return namespaced
	}
	var rendered *Rendered
	var err error
	reading := p.onClock(func() {
		p.values.isRendering = true
		rendered, err = p.Kind.render(ctx, p.Request, p.Scheme(), scope)
		p.values.isRendering = false
	})

	// A render that went on after a failed read may lack children, which would be pruned.
	if failure := cmp.Or(p.inputs.Failure(), lookupErr); failure != nil {
		return failure
	}
	isTransient, err := p.classifyRenderError(err)
	if !isTransient {
		err = cmp.Or(p.checkClock(reading, rendered, err), err)
	}
	if err != nil {
		return err
	}

	for _, children := range [][]child.Prepared{rendered.Prepared, rendered.OnDelete} {
		for _, c := range children {
			p.Secrets.Learn(c.Body)
		}
	}
	if err := p.saveValues(ctx, rendered); err != nil {
		return err
	}
	if p.Deleting() {
		rendered.Prepared = rendered.OnDelete
	}
	p.Rendered, p.renderedFrom = rendered, p.inputs.Objects()
	if rendered.Facts != nil {
		p.Facts = rendered.Facts
	}
	if rendered.Warnings != nil || !p.hasOwnWarnings {
		p.Record.Warnings = slices.Clone(rendered.Warnings)
	}
	return nil
}
