package generated

import (
	"context"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/phaseline/phaseline/internal/generator/embedded"
	"github.com/phaseline/phaseline/pkg/phaseline"
)

// Dependencies waits by itself and names none, since any of several objects would do.
func (w *workload[T, C]) Dependencies(ctx context.Context, req *phaseline.Request[T]) ([]phaseline.Dependency, error) {
	in, err := w.read(ctx, req)
	status := req.Object.PhasedStatus()
	// DependenciesSatisfied alone would not do: it is false again while the collection is missing.
	if err != nil || status.DependenciesSatisfied || status.Provisioned || len(status.Resources) > 0 {
		return nil, err
	}
	var errs []error
	for _, kind := range w.definition.Dependencies {
		errs = append(errs, in.awaitReady(ctx, req.Reader, in.apis[kind]))
	}
	return nil, phaseline.Join(errs...)
}

// anyCollection is the value in readyByCollection that every ready object has.
const anyCollection = "*"

// readyByCollection finds the ready objects of a kind by how they name their collection. All that have one value name
// the same one, so that one of them can stand for all.
var readyByCollection = phaseline.NewIndex("ready", func(obj *unstructured.Unstructured) []string {
	if created, _, _ := unstructured.NestedBool(obj.Object, "status", "created"); !created {
		return nil
	}
	if obj.GetDeletionTimestamp() != nil {
		return nil
	}
	named := collectionNamedBy(obj)
	if named.Name == "" {
		return []string{anyCollection, ""}
	}
	return []string{anyCollection, named.Name, named.String()}
})

// awaitReady looks for a ready object of a kind. For a component, that has to have the same collection.
func (in inputs) awaitReady(ctx context.Context, reader client.Reader, kind embedded.API) error {
	if in.collection == nil {
		found, err := list(ctx, reader, kind, readyByCollection.Has(anyCollection), client.Limit(1))
		if len(found) > 0 || err != nil {
			return err
		}
		return waitFor("no %s is ready", kind.Kind)
	}

	ours := phaseline.RefTo(in.collection)
	spellings := []string{"", ours.Name}
	if ours.Namespace != "" {
		spellings = []string{"", ours.Key().String(), client.ObjectKey{Name: ours.Name}.String()}
	}
	for _, spelling := range spellings {
		found, err := list(ctx, reader, kind, readyByCollection.Has(spelling), client.Limit(1))
		if err != nil {
			return err
		}
		if len(found) == 0 {
			continue
		}
		theirs, err := findCollection(ctx, reader, in.apis[ours.GroupKind()], &found[0])
		if phaseline.OutcomeOf(err).State != phaseline.Waiting && (err != nil || phaseline.RefTo(theirs) == ours) {
			return err
		}
	}
	return waitFor("no %s of %s is ready", kind.Kind, ours)
}
