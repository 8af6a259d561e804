package cluster

import (
	"encoding/json"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	utiljson "k8s.io/apimachinery/pkg/util/json"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// item is an object as a store holds it: whole, or packed as JSON, which takes a tenth of the room of its maps.
// It is never changed. A nil item is no object.
type item struct {
	key     types.NamespacedName
	version string

	whole  client.Object
	packed []byte
}

// hold makes an item of an object that has been trimmed.
func (s shape) hold(obj client.Object) *item {
	if obj == nil {
		return nil
	}
	held := &item{key: client.ObjectKeyFromObject(obj), version: obj.GetResourceVersion(), whole: obj}
	if u, ok := obj.(*unstructured.Unstructured); ok && s.packs {
		encoded, _ := json.Marshal(u.Object) // It came out of a JSON decoder.
		held.whole, held.packed = nil, encoded
	}
	return held
}

func (i *item) object() client.Object {
	switch {
	case i == nil:
		return nil
	case i.whole != nil:
		return i.whole
	}
	obj := &unstructured.Unstructured{}
	_ = utiljson.Unmarshal(i.packed, &obj.Object) // It came out of a JSON encoder.
	return obj
}

func (i *item) resourceVersion() string {
	if i == nil {
		return ""
	}
	return i.version
}

// As a runtime.Object, an item can pass through the reflector.

func (*item) GetObjectKind() schema.ObjectKind { return schema.EmptyObjectKind }
func (i *item) DeepCopyObject() runtime.Object { return i }
