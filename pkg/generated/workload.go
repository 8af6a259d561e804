package generated

import (
	"cmp"
	"context"
	"io"
	"reflect"
	"slices"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/phaseline/phaseline/internal/generator/children"
	"github.com/phaseline/phaseline/internal/generator/embedded"
	"github.com/phaseline/phaseline/internal/generator/expression"
	"github.com/phaseline/phaseline/pkg/phaseline"
)

type workload[T Object, C any] struct {
	phaseline.Base[T]
	definition Definition[T, C]
	manifests  *children.Manifests
	status     map[string]*expression.Expression
	// parseErr fails this kind's workloads, and no others.
	parseErr error
	apis     func() (apis, error)
}

func (w *workload[T, C]) Render(ctx context.Context, req *phaseline.Request[T]) (phaseline.Desired, error) {
	hookRequest, in, err := w.hookRequest(ctx, req)
	if err != nil {
		return phaseline.Desired{}, err
	}
	var desired phaseline.Desired
	if w.definition.Chart != nil {
		if desired, err = w.definition.Chart.Render(ctx, req); err != nil {
			return desired, err
		}
		in.OfChart, desired.Facts = desired.Children, slices.Clone(desired.Children)
	}
	rendered, err := w.manifests.Render(in)
	if err == nil && w.definition.EditChildren != nil {
		before := slices.Clone(rendered)
		rendered, err = w.definition.EditChildren(ctx, hookRequest, rendered)
		children.ForgetDropped(before, rendered)
	}
	for i, c := range rendered {
		if c.Ready == nil && c.Object != nil {
			rendered[i].Ready = children.AnnotatedRule(c.Object)
		}
	}
	desired.Children = rendered
	return desired, err
}

func (w *workload[T, C]) CheckReady(ctx context.Context, req *phaseline.Request[T]) error {
	hookRequest, _, err := w.hookRequest(ctx, req)
	if err != nil || w.definition.CheckReady == nil {
		return err
	}
	return w.definition.CheckReady(ctx, hookRequest)
}

func (w *workload[T, C]) ReportStatus(ctx context.Context, pass *phaseline.Pass[T]) error {
	if len(w.status) == 0 {
		return nil
	}
	_, in, err := w.hookRequest(ctx, pass.Request)
	if err != nil {
		return nil //nolint:nilerr // An earlier phase has reported it, and the fields lack their input.
	}
	var isRendered bool
	if in.OfChart, isRendered = pass.Facts().([]phaseline.Child); !isRendered && w.definition.Chart != nil {
		// The pass has ended before its render. If this one fails too, the fields lack their input.
		desired, _ := w.definition.Chart.Render(ctx, pass.Request)
		in.OfChart = desired.Children
	}
	fields, err := w.manifests.Status(w.status, in)
	pass.SetStatusFields(fields)
	return err
}

// inputs are copies of a workload and of its collection, if it is a component.
type inputs struct {
	apis            apis
	own, collection *unstructured.Unstructured
}

func (w *workload[T, C]) read(ctx context.Context, req *phaseline.Request[T]) (in inputs, err error) {
	in.apis, err = w.apis()
	if err != nil {
		return in, err
	}
	typed := req.Object.DeepCopyObject()
	typed.GetObjectKind().SetGroupVersionKind(w.definition.GVK())
	in.own = &unstructured.Unstructured{}
	err = phaseline.Convert(typed, in.own)
	if kind, isComponent := w.definition.CollectionKind(); isComponent && err == nil {
		in.collection, err = findCollection(ctx, req.Reader, in.apis[kind.GroupKind()], in.own)
	}
	return in, err
}

// hookRequest returns the inputs with their defaults, for the hooks and for the markers.
func (w *workload[T, C]) hookRequest(
	ctx context.Context, req *phaseline.Request[T],
) (_ *Request[T, C], none children.Inputs, _ error) {
	in, err := w.read(ctx, req)
	if err := cmp.Or(w.parseErr, err); err != nil {
		return nil, none, err
	}
	hookRequest := &Request[T, C]{Request: new(*req)}
	if w.definition.Chart != nil {
		spec, _ := in.own.Object["spec"].(map[string]any)
		if in.own.Object["spec"], err = w.definition.Chart.WithDefaults(spec); err != nil {
			return nil, none, err
		}
	}
	hookRequest.Object, err = defaulted[T](in.own, in.apis)
	if err == nil && in.collection != nil {
		hookRequest.Collection, err = defaulted[C](in.collection, in.apis)
	}
	collection, _ := w.definition.CollectionKind()
	return hookRequest, children.Inputs{
		Own: in.own, OwnSchema: in.apis[w.definition.GVK().GroupKind()].Spec,
		Collection: in.collection, CollectionSchema: in.apis[collection.GroupKind()].Spec,
		Scope:   embedded.NewScope(w.definition.ClusterScoped),
		Live:    func(c phaseline.Child) (*unstructured.Unstructured, error) { return req.LiveChild(ctx, c) },
		Conceal: req.AddSecret,
		Generate: func(name string, length int) (string, error) {
			return req.Generated(ctx, name, func(random io.Reader) (string, error) {
				return children.RandomText(random, length)
			})
		},
	}, err
}

// defaulted gives obj the defaults that the cluster's CRD may still lack, and returns it as the type O.
func defaulted[O any](obj *unstructured.Unstructured, kinds apis) (O, error) {
	kinds[obj.GroupVersionKind().GroupKind()].Schema.Default(obj.Object)
	target, _ := reflect.TypeAssert[Object](reflect.New(reflect.TypeFor[O]().Elem()))
	typed, _ := target.(O)
	return typed, phaseline.Convert(obj, target)
}
