package release

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/phaseline/phaseline/internal/chart"
	"github.com/phaseline/phaseline/internal/engine/child"
	"github.com/phaseline/phaseline/internal/kube/cluster"
	"github.com/phaseline/phaseline/internal/kube/object"
)

// resource is a rendered object in its namespace.
type resource struct {
	chart.Manifest
	id   object.ID
	hook hook
	// isFromCRDs is set for an object of a folder crds, which no value can change.
	isFromCRDs bool
	// isForAbsence is set for an object that the chart renders only while it does not exist.
	isForAbsence bool
	// unserved is the error for a kind that the cluster lacks, and whose scope is therefore unknown.
	unserved error

	// twin returns the object as the chart gives it without the user's text, or nil. See neutral.go.
	// anonymousTwin is also without the release's name and namespace, which are the user's to choose as well.
	twin, anonymousTwin func() (*unstructured.Unstructured, error)
	// chosen is the manifest whose annotations make the child's choices, or nil.
	chosen map[string]any
	// role is the one among the resources that a binding refers to.
	role *resource
}

// pretence has the objects that lookups find in the place of the cluster's. An empty one does not exist.
type pretence map[object.ID]map[string]any

func idOf(l chart.Lookup) object.ID { return object.NewRef(l.Kind, l.Key).ID }

// lookupWith returns a lookup that sees a pretence.
func (r *rendering) lookupWith(p pretence) func(context.Context, chart.Lookup) (map[string]any, error) {
	return func(ctx context.Context, l chart.Lookup) (map[string]any, error) {
		found, err := r.lookup(ctx, l)
		for _, id := range []object.ID{idOf(l), object.RefTo(&unstructured.Unstructured{Object: found}).ID} {
			if pretended := p[id]; pretended != nil && err == nil {
				return pretended, nil
			}
		}
		return found, err
	}
}

// steadyResources returns what the chart gives once its own objects exist.
//
// Charts look up their own Secret to keep its password, and often spell it otherwise then. A checksum of it would
// change in the second pass, and restart the pods. Others render such an object only while it is absent, and would have
// it pruned and made again for ever.
func (r *rendering) steadyResources(ctx context.Context) ([]*resource, error) {
	in, err := r.input(ctx)
	if err != nil {
		return nil, err
	}
	with := func(p pretence) ([]*resource, error) {
		return r.resourcesOf(ctx, in, oracle{r.lookupWith(p), r.draw})
	}
	first, err := with(nil)
	if err != nil {
		return nil, err
	}

	steady := first
	if coming := r.coming(first); len(coming) > 0 {
		if steady, err = with(coming); err != nil {
			return nil, err
		}
		steady = addForAbsence(steady, first, coming)
	}
	if dropped := r.dropped(steady); len(dropped) > 0 {
		without, err := with(dropped)
		if err != nil {
			return nil, err
		}
		steady = addForAbsence(steady, without, dropped)
	}
	return steady, nil
}

// coming returns the Secrets and ConfigMaps that the chart has looked for in vain, and renders.
func (r *rendering) coming(resources []*resource) pretence {
	coming := pretence{}
	for l, found := range r.found {
		if own := find(resources, idOf(l)); own != nil && object.IsConfig(l.Kind.GroupKind()) && len(found) == 0 {
			coming[own.id] = own.DeepCopy().Object
			child.DropNulls(coming[own.id])
		}
	}
	return coming
}

// dropped returns the workload's children that the chart has looked up, and does not render.
func (r *rendering) dropped(resources []*resource) pretence {
	dropped := pretence{}
	for found := range maps.Values(r.found) {
		live := &unstructured.Unstructured{Object: found}
		isOwn := r.req.Owner.Tracks(live) || r.former.hasMarked(live)
		if id := object.RefTo(live).ID; isOwn && find(resources, id) == nil {
			dropped[id] = map[string]any{}
		}
	}
	return dropped
}

func addForAbsence(resources, from []*resource, among pretence) []*resource {
	for _, candidate := range from {
		if among[candidate.id] != nil && find(resources, candidate.id) == nil {
			candidate.isForAbsence = true
			resources = append(resources, candidate)
		}
	}
	slices.SortStableFunc(resources, func(a, b *resource) int { return strings.Compare(a.File, b.File) })
	return resources
}

func find(resources []*resource, id object.ID) *resource {
	if at := slices.IndexFunc(resources, func(res *resource) bool { return res.id == id }); at >= 0 {
		return resources[at]
	}
	return nil
}

// resourcesOf renders once. It leaves out the hooks that never run, such as tests.
func (r *rendering) resourcesOf(ctx context.Context, in chart.Input, o oracle) ([]*resource, error) {
	in.Release = r.key
	mayBeTemplate := func(text string) bool { return strings.Contains(text, "{") }
	in.ProtectsValues = len(r.Expose) > 0 && anyText(r.own, mayBeTemplate)
	out, err := r.render(ctx, in, o)
	if err != nil {
		return nil, err
	}
	var all []*resource
	for _, file := range out.CRDFiles {
		for _, crd := range r.chart.CRDs[file] {
			crd.Unstructured = crd.DeepCopy()
			all = append(all, &resource{Manifest: crd, isFromCRDs: true})
		}
	}
	for _, manifest := range out.Manifests {
		all = append(all, &resource{Manifest: manifest})
	}
	if err := r.place(ctx, all); err != nil {
		return nil, err
	}
	r.pairWithTwins(ctx, in, o, all)
	r.warnOfLeftOut(all)
	return slices.DeleteFunc(slices.Clone(all), func(res *resource) bool { return res.hook.isLeftOut }), nil
}

// warnOfLeftOut names the objects that an annotation in the spec has made hooks which never run.
func (r *rendering) warnOfLeftOut(resources []*resource) {
	if !anyText(r.own, func(text string) bool { return strings.Contains(text, chart.HookAnnotation) }) {
		return
	}
	for _, res := range resources {
		if res.hook.isLeftOut && !strings.Contains(res.File, "/tests/") {
			r.warn("%s is left out, since it is a hook that never runs", res.id)
		}
	}
}

// place gives each resource its identity, as Helm would.
func (r *rendering) place(ctx context.Context, resources []*resource) (failure error) {
	objects := make([]*unstructured.Unstructured, len(resources))
	for i, res := range resources {
		objects[i] = res.Unstructured
	}
	var unserved error
	scope := object.Scope(func(kind schema.GroupVersionKind) bool {
		isNamespaced, err := r.req.IsNamespaced(ctx, kind)
		if cluster.IsNotServed(err) {
			unserved = err
			return true
		}
		failure = cmp.Or(failure, err)
		return isNamespaced
	}).With(objects)

	for _, res := range resources {
		child.DropNulls(res.Object)
		child.FoldStringData(res.Unstructured)
		res.hook = hookOf(res.Unstructured)
		if res.GetName() == "" {
			res.SetName(strings.TrimRight(res.GetGenerateName(), "-"))
			res.SetGenerateName("")
		}
		unserved = nil
		if scope(res.GroupVersionKind()) {
			res.SetNamespace(cmp.Or(res.GetNamespace(), r.key.Namespace))
		} else {
			res.SetNamespace("")
		}
		res.id, res.unserved = object.RefTo(res.Unstructured).ID, unserved
	}
	return decided(failure)
}

// anyText reports whether a test holds for one of the keys or strings in a value.
func anyText(value any, test func(string) bool) bool {
	switch value := value.(type) {
	case string:
		return test(value)
	case []any:
		return slices.ContainsFunc(value, func(item any) bool { return anyText(item, test) })
	case map[string]any:
		for key, field := range value {
			if test(key) || anyText(field, test) {
				return true
			}
		}
	}
	return false
}
