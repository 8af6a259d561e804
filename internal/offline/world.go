package offline

import (
	"context"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/phaseline/phaseline/internal/catalog"
	"github.com/phaseline/phaseline/internal/object"
	"github.com/phaseline/phaseline/internal/redact"
)

// world is a client.Reader of objects from files. It takes every kind as served.
type world struct {
	*catalog.Files
	scheme  *runtime.Scheme
	scope   object.Scope
	objects map[object.ID]*unstructured.Unstructured
	// secrets are those that a render has read.
	secrets redact.Secrets
}

func (w *world) Get(_ context.Context, key client.ObjectKey, obj client.Object, _ ...client.GetOption) error {
	gvk, err := object.KindOf(obj, w.scheme)
	if err != nil {
		return err
	}
	if !w.scope(gvk) {
		key.Namespace = ""
	}
	id := object.NewRef(gvk, key).ID
	found, ok := w.objects[id]
	if !ok {
		return object.NotFound(id)
	}
	w.secrets.Learn(found)
	return object.Into(found, obj)
}

func (w *world) List(_ context.Context, list client.ObjectList, opts ...client.ListOption) error {
	gvk, err := object.ItemKindOf(list, w.scheme)
	if err != nil {
		return err
	}
	query, err := object.NewQuery(opts...)
	if err != nil {
		return err
	}
	var items []*unstructured.Unstructured
	for id, obj := range w.objects {
		if id.GroupKind() == gvk.GroupKind() && query.Matches(obj) {
			w.secrets.Learn(obj)
			items = append(items, obj)
		}
	}
	return object.IntoList(items, gvk, list)
}
