package children

import (
	"cmp"
	"errors"
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/phaseline/phaseline/internal/generator/embedded"
	"github.com/phaseline/phaseline/internal/generator/expression"
	"github.com/phaseline/phaseline/internal/generator/marker"
	"github.com/phaseline/phaseline/internal/template/fit"
	"github.com/phaseline/phaseline/pkg/phaseline"
)

// Inputs are all that one workload's children are made of.
type Inputs struct {
	// Own and Collection have their defaults. Collection is nil unless the workload is a component.
	Own, Collection *unstructured.Unstructured
	// The schemas are those of their specs.
	OwnSchema, CollectionSchema *fit.Schema
	Scope                       embedded.Scope

	// OfChart are the children of the kind's chart, which come before those of its manifests.
	OfChart []phaseline.Child

	// Live returns the object of a child, or nil.
	Live     func(phaseline.Child) (*unstructured.Unstructured, error)
	Generate func(name string, length int) (string, error)
	// Conceal has a text masked in all messages.
	Conceal func(text string)
}

// isOptional goes by the schema, since one of a field's markers is enough to say so.
func (in Inputs) isOptional(ref marker.Ref) bool {
	group := in.OwnSchema
	if ref.OfCollection {
		group = in.CollectionSchema
	}
	names := strings.Split(ref.Field(), ".")
	for _, name := range names[:len(names)-1] {
		group, _ = group.Field(name)
	}
	return group != nil && !slices.Contains(group.Required, names[len(names)-1])
}

// rendering is one use of the manifests.
type rendering struct {
	*Manifests
	in        Inputs
	markers   marker.Inputs
	evaluator *expression.Evaluator
	// live has what each id was found to be.
	live map[string]any
}

func (m *Manifests) newRendering(in Inputs) *rendering {
	r := &rendering{Manifests: m, in: in, live: map[string]any{}}
	r.evaluator = &expression.Evaluator{
		Self: variableOf(in.Own, in.OwnSchema), Collection: variableOf(in.Collection, in.CollectionSchema),
		Child: r.liveOf, Generate: in.Generate, IsSecret: m.IsSecret, Conceal: in.Conceal,
	}
	values := marker.ValuesOf(in.Own, in.Collection, in.isOptional)
	r.markers = marker.Inputs{Values: values, Evaluate: r.evaluator.Evaluate}
	return r
}

// liveOf returns the object of an id, a list for one that has a forEach, or nil while any does not exist.
func (r *rendering) liveOf(id string) (any, error) {
	if live, isKnown := r.live[id]; isKnown {
		return live, nil
	}
	r.live[id] = nil // This ends a cycle, which new kind would have refused.
	if at := slices.IndexFunc(r.in.OfChart, func(c phaseline.Child) bool { return c.ID == id }); at >= 0 {
		live, err := r.in.Live(r.in.OfChart[at])
		if live != nil {
			r.live[id] = live.Object
		}
		return r.live[id], err
	}
	for _, document := range r.ByID[id] {
		found, err := r.objectsOf(document)
		if _, isPending := errors.AsType[expression.PendingError](err); isPending {
			return nil, nil
		}
		switch {
		case err != nil:
			delete(r.live, id)
			return nil, err
		case document.ForEach() != nil:
			r.live[id] = found
		case len(found) > 0:
			r.live[id] = found[0]
		}
	}
	return r.live[id], nil
}

func (r *rendering) objectsOf(document *marker.Document) (found []any, _ error) {
	render := document.Identity
	if r.ChoicesOf(document).Run != "" {
		render = document.Render // The name of such a Job depends on all of it.
	}
	selected, err := document.Expand(r.markers)
	for _, in := range selected {
		obj, err := render(in)
		if err != nil {
			return nil, err
		}
		c, err := r.childOf(document, obj)
		if err != nil {
			return nil, err
		}
		live, err := r.in.Live(c)
		if live == nil {
			return nil, cmp.Or(err, error(expression.PendingError{}))
		}
		found = append(found, live.Object)
	}
	return found, err
}

// Status returns the values of the status fields. One whose input is missing is left out.
func (m *Manifests) Status(fields map[string]*expression.Expression, in Inputs) (map[string]any, error) {
	r, values := m.newRendering(in), map[string]any{}
	var errs []error
	for _, name := range slices.Sorted(maps.Keys(fields)) {
		value, err := r.evaluator.Evaluate(fields[name], nil)
		_, isPending := errors.AsType[expression.PendingError](err)
		_, isUnset := errors.AsType[expression.UnsetError](err)
		// The render has reported what is wrong with a child.
		_, isOfChild := errors.AsType[marker.FormulaError](err)
		switch {
		case value != nil:
			values[name] = value
		case err != nil && !isPending && !isUnset && !isOfChild:
			errs = append(errs, phaseline.Fail(phaseline.ReasonRenderFailed, "status.%s: %v", name, err))
		}
	}
	return values, phaseline.Join(errs...)
}
