// Package generated runs the kinds that phaseline new kind writes. One of manifests or of a chart is only its API type,
// those files and its hooks. Apart from [Request], this package is for generated code, which make generate keeps in
// step with it.
package generated

import (
	"cmp"
	"context"
	"io/fs"
	"slices"
	"sync"

	obt "github.com/nukleros/operator-builder-tools/pkg/controller/workload"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/phaseline/phaseline/apis/status"
	"github.com/phaseline/phaseline/internal/generator/children"
	"github.com/phaseline/phaseline/internal/generator/embedded"
	"github.com/phaseline/phaseline/internal/generator/expression"
	"github.com/phaseline/phaseline/internal/generator/marker"
	"github.com/phaseline/phaseline/pkg/builder"
	"github.com/phaseline/phaseline/pkg/phaseline"
)

// Object is a custom resource of a generated kind.
type Object interface {
	obt.Workload
	PhasedStatus() *status.Phased
}

// NoCollection is the collection type of a kind that is no component.
type NoCollection struct{}

// Request is what a hook gets. Its objects have their defaults.
type Request[T Object, C any] struct {
	*phaseline.Request[T]
	Collection C
}

// Chart is a Helm chart among a kind's manifests. Package chart has the one implementation, so that only a program
// which has a chart links Helm's engine.
type Chart[T Object] interface {
	// Kinds returns those of the children that the default values give.
	Kinds() []schema.GroupVersionKind
	// Render returns the chart's children.
	Render(context.Context, *phaseline.Request[T]) (phaseline.Desired, error)
	// WithDefaults returns a spec as expressions and markers see it.
	WithDefaults(spec map[string]any) (map[string]any, error)
}

// Definition is a generated kind whose objects have the type T, and whose collection has the type C.
type Definition[T Object, C any] struct {
	Files
	AddToScheme func(*runtime.Scheme) error
	// Manifests is nil if there are none.
	Manifests fs.FS
	// Chart is nil unless the kind has one.
	Chart Chart[T]
	// Dependencies are the generated kinds of which an object has to be ready first.
	Dependencies []schema.GroupKind
	// ClusterScoped names the custom kinds among the collection and the children that are in no namespace.
	ClusterScoped []schema.GroupKind

	// Status has the CEL of each status field.
	Status map[string]string

	// The hooks are documented in a kind's hooks.go.
	EditChildren func(context.Context, *Request[T, C], []phaseline.Child) ([]phaseline.Child, error)
	CheckReady   func(context.Context, *Request[T, C]) error
}

// GVK returns the kind and its version.
func (Definition[T, C]) GVK() schema.GroupVersionKind { return (*new(T)).GetWorkloadGVK() }

// CollectionKind returns the kind of the collection, if this is a component.
func (Definition[T, C]) CollectionKind() (kind schema.GroupVersionKind, isComponent bool) {
	collection, isComponent := any(*new(C)).(Object)
	if isComponent {
		kind = collection.GetWorkloadGVK()
	}
	return kind, isComponent
}

// NewReconciler returns the kind's reconciler.
func (d Definition[T, C]) NewReconciler() *builder.Reconciler[T] {
	w := &workload[T, C]{definition: d, apis: sync.OnceValues(d.loadAPIs), status: map[string]*expression.Expression{}}
	var documents []*marker.Document
	if d.Manifests != nil {
		role := marker.Collection
		if _, isComponent := d.CollectionKind(); isComponent {
			role = marker.Component
		}
		documents, w.parseErr = embedded.ParseManifests(d.Manifests, role)
	}
	w.manifests = children.NewManifests(documents)
	for name, text := range d.Status {
		compiled, err := expression.Compile(text)
		w.status[name], w.parseErr = compiled, cmp.Or(w.parseErr, err)
	}

	kind := phaseline.Kind[T]{
		Name:     embedded.ControllerName(d.GVK().GroupKind()),
		Workload: w,
		// An operator that operator-builder made of the same config used these.
		Takeover: phaseline.Takeover[T]{
			Finalizers:    []string{d.GVK().Group + "/Finalizer"},
			FieldManagers: []string{d.GVK().Kind + "-reconciler"},
		},
	}
	if d.Chart != nil {
		kind.ChildKinds = d.Chart.Kinds()
	}
	for _, document := range documents {
		if !slices.Contains(kind.ChildKinds, document.Kind) {
			kind.ChildKinds = append(kind.ChildKinds, document.Kind)
		}
	}
	return builder.NewReconciler(kind)
}

type apis = map[schema.GroupKind]embedded.API

// loadAPIs returns the kinds that a workload reads.
func (d Definition[T, C]) loadAPIs() (loaded apis, err error) {
	kinds := []schema.GroupKind{d.GVK().GroupKind()}
	if collection, isComponent := d.CollectionKind(); isComponent {
		kinds = append(kinds, collection.GroupKind())
	}
	loaded = apis{}
	for _, kind := range append(kinds, d.Dependencies...) {
		loaded[kind], err = embedded.LoadAPI(d.Config, kind)
		if err != nil {
			break
		}
	}
	return loaded, err
}
