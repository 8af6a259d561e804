package scaffold

import (
	"maps"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	clientgoscheme "k8s.io/client-go/kubernetes/scheme"

	"github.com/phaseline/phaseline/internal/engine/child"
	"github.com/phaseline/phaseline/internal/generator/children"
	"github.com/phaseline/phaseline/internal/generator/marker"
	"github.com/phaseline/phaseline/internal/kube/diagnostic"
	"github.com/phaseline/phaseline/internal/kube/object"
	"github.com/phaseline/phaseline/pkg/phaseline"
)

// preview renders a document with values that cannot fail.
func preview(document *marker.Document, values marker.Values) *unstructured.Unstructured {
	obj, _ := document.Render(marker.Inputs{Values: values})
	return obj
}

// checkObjects finds what would go wrong with a workload's children whatever its fields say.
func (r *run) checkObjects(w *workload) {
	earlier := map[phaseline.Ref][]*marker.Document{}
	for _, document := range w.documents() {
		// Neither kind of placeholder can fail.
		obj, _ := document.Identity(marker.Inputs{Values: placeholders, Evaluate: placeholderOf})
		r.checkKind(document)
		r.checkChoices(document)
		r.checkNamespace(w, document, obj)
		if path := preview(document, w.defaults).GetAnnotations()[children.ReadyPathAnnotation]; path != "" {
			if _, err := children.ParseReadyPath(path); err != nil {
				r.problems.Errorf(document.Where("metadata", "annotations", children.ReadyPathAnnotation), "%v", err)
			}
		}

		id := children.Place(obj, w.sampleNamespace(), r.scope)
		conflicts := func(other *marker.Document) bool {
			return !other.IsConditional() || !document.IsConditional()
		}
		if at := slices.IndexFunc(earlier[id], conflicts); at >= 0 {
			r.problems.Errorf(document.Position, "%s %s is already at %s; rename one, or give each a resource marker",
				id.Kind, id.Name, earlier[id][at].Position)
		}
		earlier[id] = append(earlier[id], document)
	}
}

// checkChoices finds a choice that is unknown, or that a field of the workload would make.
func (r *run) checkChoices(document *marker.Document) {
	for _, choice := range []string{child.IDAnnotation, child.AfterAnnotation, child.RunAnnotation} {
		slip := strings.TrimPrefix(choice, "child.")
		if object.At(document.Metadata(), "metadata", "annotations", slip) != nil {
			r.problems.Warnf(document.Where("metadata", "annotations", slip), "%s means nothing; write %s", slip,
				choice)
		}
	}
	chosen := child.ChoicesIn(document.Metadata())
	for _, key := range slices.Sorted(maps.Keys(chosen)) {
		position := document.Where("metadata", "annotations", key)
		if len(document.MarksOn("metadata", "annotations", key)) > 0 {
			r.problems.Errorf(position,
				"%s is the manifest's to choose, and cannot have a marker; set it in the hook editChildren", key)
		} else if err := new(child.Child).Choose(child.Choices{key: chosen[key]}); err != nil {
			r.problems.Errorf(position, "%v", err)
		}
	}
}

// checkKind finds a typo in one of Kubernetes' own kinds, for which a workload would wait for ever.
func (r *run) checkKind(document *marker.Document) {
	known := clientgoscheme.Scheme.KnownTypes(document.Kind.GroupVersion())
	if kind := document.Kind.Kind; len(known) > 0 && known[kind] == nil {
		r.problems.Warnf(document.Where("kind"), "%s has no kind %q; did you mean %q?",
			document.Kind.GroupVersion(), kind, diagnostic.Nearest(kind, slices.Sorted(maps.Keys(known))))
	}
}

func (r *run) checkNamespace(w *workload, document *marker.Document, obj *unstructured.Unstructured) {
	switch marks := document.MarksOn("metadata", "namespace"); {
	case !w.clusterScoped && len(marks) > 0:
		r.problems.Warnf(marks[0].Position, "this marker on metadata.namespace has no effect: "+
			"%s is namespaced, so its children go into its own namespace", w.Kind)
	case w.clusterScoped && obj.GetNamespace() == "" && r.scope(document.Kind):
		r.problems.Warnf(document.Position,
			"%s %s has no metadata.namespace, and %s has none to give it; it goes into %s",
			obj.GetKind(), obj.GetName(), w.Kind, metav1.NamespaceDefault)
	}
}

// previewed is an object with the document that it comes from.
type previewed struct {
	*unstructured.Unstructured
	document *marker.Document
}

// objectsOf previews a workload's documents of some kinds, whatever their conditions.
func (w *workload) objectsOf(values marker.Values, kinds ...schema.GroupKind) (objects []previewed) {
	for _, document := range w.documents() {
		if slices.Contains(kinds, document.Kind.GroupKind()) {
			objects = append(objects, previewed{preview(document, values), document})
		}
	}
	return objects
}

// crds returns those among a workload's manifests and in its chart.
func (w *workload) crds(values marker.Values) (all []*unstructured.Unstructured) {
	for _, found := range w.objectsOf(values, object.CRD) {
		all = append(all, found.Unstructured)
	}
	if w.helm != nil {
		for _, found := range w.helm.findings.CRDs {
			all = append(all, found.Unstructured)
		}
	}
	return all
}
