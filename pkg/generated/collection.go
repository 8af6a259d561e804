package generated

import (
	"cmp"
	"context"
	"slices"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/phaseline/phaseline/internal/generator/embedded"
	"github.com/phaseline/phaseline/pkg/phaseline"
)

// findCollection returns the collection that a component names, or else the only one. Without that, it waits.
func findCollection(
	ctx context.Context, reader client.Reader, kind embedded.API, component *unstructured.Unstructured,
) (*unstructured.Unstructured, error) {
	named := collectionNamedBy(component)
	name := named.Name
	wanted := phaseline.NewRef(kind.GroupVersionKind, "", name)
	var options []client.ListOption
	if name != "" {
		if kind.Namespaced {
			wanted.Namespace = named.Namespace
		}
		options = append(options, client.InNamespace(wanted.Namespace), client.MatchingFields{"metadata.name": name})
	}

	switch found, err := list(ctx, reader, kind, options...); {
	case err != nil:
		return nil, err
	case len(found) == 1:
		return &found[0], nil
	case len(found) == 0 && name == "":
		return nil, waitFor("found 0 collections of kind %s; create one", kind.Kind)
	case len(found) == 0:
		return nil, waitFor("found 0 collections that spec.collection names: %s does not exist", wanted)
	case name == "":
		const message = "found %d collections of kind %s; choose one with spec.collection.name"
		return nil, waitFor(message, len(found), kind.Kind)
	default:
		const message = "found %d collections that are %s; choose one with spec.collection.namespace"
		return nil, waitFor(message, len(found), wanted)
	}
}

// collectionNamedBy has no name if the component gives none. Its namespace counts only for a namespaced collection.
func collectionNamedBy(component *unstructured.Unstructured) client.ObjectKey {
	name, _, _ := unstructured.NestedString(component.Object, "spec", "collection", "name")
	namespace, _, _ := unstructured.NestedString(component.Object, "spec", "collection", "namespace")
	return client.ObjectKey{Namespace: cmp.Or(namespace, component.GetNamespace()), Name: name}
}

// list returns the objects that are not being deleted. It may read in any namespace, since the author of a kind has
// named its collection and dependencies in order to share them.
func list(
	ctx context.Context, reader client.Reader, kind embedded.API, options ...client.ListOption,
) ([]unstructured.Unstructured, error) {
	found := &unstructured.UnstructuredList{}
	found.SetGroupVersionKind(kind.GroupVersion().WithKind(kind.Kind + "List"))
	err := reader.List(ctx, found, append(options, phaseline.AnyNamespace)...)
	isDeleted := func(obj unstructured.Unstructured) bool { return obj.GetDeletionTimestamp() != nil }
	return slices.DeleteFunc(found.Items, isDeleted), err
}

func waitFor(format string, args ...any) error {
	return phaseline.Wait(phaseline.ReasonDependencyNotReady, format, args...)
}
