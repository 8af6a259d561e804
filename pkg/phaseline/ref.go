package phaseline

import (
	"slices"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/phaseline/phaseline/internal/kube/object"
)

// Ref names an object.
type Ref struct {
	schema.GroupVersionKind
	Namespace, Name string
}

// NewRef names an object of a kind. The namespace is empty for one that is cluster-scoped.
func NewRef(kind schema.GroupVersionKind, namespace, name string) Ref {
	return Ref{kind, namespace, name}
}

// RefTo names an object that carries its apiVersion and kind, as all do that were read through a [Request].
func RefTo(obj client.Object) Ref {
	return Ref{obj.GetObjectKind().GroupVersionKind(), obj.GetNamespace(), obj.GetName()}
}

// Key returns the namespace and the name.
func (r Ref) Key() client.ObjectKey { return client.ObjectKey{Namespace: r.Namespace, Name: r.Name} }

// Object returns an object that has only its kind and name, to read into or to fill in.
func (r Ref) Object() *unstructured.Unstructured { return object.Blank(r.forEngine()) }

// String names the object for people: "Deployment shop/web".
func (r Ref) String() string { return r.id().String() }

func (r Ref) forEngine() object.Ref { return object.NewRef(r.GroupVersionKind, r.Key()) }

func (r Ref) id() object.ID { return r.forEngine().ID }

// emptyScheme is enough for Convert, whose source names its own kind.
var emptyScheme = runtime.NewScheme()

// Convert overwrites an object with a copy of another. Either may be typed, unstructured or only metadata.
// The source has to carry its apiVersion and kind. An error names the field that does not fit.
func Convert(from, into runtime.Object) (err error) {
	content, isUnstructured := from.(*unstructured.Unstructured)
	if !isUnstructured {
		content, err = object.ToUnstructured(from, emptyScheme)
		if err != nil {
			return err
		}
	}
	return object.Into(content, into)
}

func convertAll[A, B any](items []A, convert func(A) B) []B {
	converted := slices.Grow([]B(nil), len(items))
	for _, item := range items {
		converted = append(converted, convert(item))
	}
	return converted
}
