package offline

import (
	"context"
	"iter"
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/sets"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/phaseline/phaseline/internal/kube/object"
	"github.com/phaseline/phaseline/internal/kube/redact"
	"github.com/phaseline/phaseline/internal/template/catalog"
)

// fileReader is a client.Reader of objects from files. It takes every kind as served.
type fileReader struct {
	*catalog.Files
	scheme  *runtime.Scheme
	scope   object.Scope
	objects map[object.ID]*unstructured.Unstructured
	// indexes are those that a List has used. indexed has, for each of their terms, the objects that have ever had it.
	indexes map[schema.GroupKind][]*object.Index
	indexed map[object.Term]sets.Set[object.ID]
	secrets redact.Secrets
}

func newFileReader(scheme *runtime.Scheme, scope object.Scope, definitions []*unstructured.Unstructured) *fileReader {
	return &fileReader{
		Files: catalog.NewFiles(definitions, scope), scheme: scheme, scope: scope,
		objects: map[object.ID]*unstructured.Unstructured{},
		indexes: map[schema.GroupKind][]*object.Index{}, indexed: map[object.Term]sets.Set[object.ID]{},
	}
}

func (f *fileReader) put(id object.ID, obj *unstructured.Unstructured) {
	f.objects[id] = obj
	for _, index := range f.indexes[id.GroupKind()] {
		f.addToIndex(index, id)
	}
}

func (f *fileReader) addToIndex(index *object.Index, id object.ID) {
	for _, term := range index.Terms(f.objects[id]) {
		if f.indexed[term] == nil {
			f.indexed[term] = sets.New[object.ID]()
		}
		f.indexed[term].Insert(id)
	}
}

// candidates returns the objects that the query may select. An index decodes each object, which is too slow to
// repeat in every List.
func (f *fileReader) candidates(kind schema.GroupKind, query object.Query) iter.Seq[object.ID] {
	term := query.Term()
	if term.Index == nil {
		return maps.Keys(f.objects)
	}
	if !slices.Contains(f.indexes[kind], term.Index) {
		f.indexes[kind] = append(f.indexes[kind], term.Index)
		for id := range f.objects {
			if id.GroupKind() == kind {
				f.addToIndex(term.Index, id)
			}
		}
	}
	return maps.Keys(f.indexed[term])
}

func (f *fileReader) Get(_ context.Context, key client.ObjectKey, obj client.Object, _ ...client.GetOption) error {
	gvk, err := object.KindOf(obj, f.scheme)
	if err != nil {
		return err
	}
	if !f.scope(gvk) {
		key.Namespace = ""
	}
	id := object.NewRef(gvk, key).ID
	found, ok := f.objects[id]
	if !ok {
		return object.NotFound(id)
	}
	f.secrets.Learn(found)
	return object.Into(found, obj)
}

func (f *fileReader) List(_ context.Context, list client.ObjectList, opts ...client.ListOption) error {
	gvk, err := object.ItemKindOf(list, f.scheme)
	if err != nil {
		return err
	}
	query, err := object.NewQuery(opts...)
	if err != nil {
		return err
	}
	var items []*unstructured.Unstructured
	for id := range f.candidates(gvk.GroupKind(), query) {
		if obj := f.objects[id]; id.GroupKind() == gvk.GroupKind() && query.Matches(obj) {
			f.secrets.Learn(obj)
			items = append(items, obj)
		}
	}
	items, remaining := object.Limited(query, items, object.Compare)
	return object.IntoList(items, remaining, gvk, list)
}

// EmptyReader returns a reader of a cluster that has no objects.
func EmptyReader() client.Reader { return newFileReader(runtime.NewScheme(), BuiltInScope, nil) }
