// Package object names Kubernetes objects and converts between their typed and unstructured forms.
package object

import (
	"cmp"

	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// The built-in kinds that the engine treats in a way of their own.
var (
	Namespace = schema.GroupKind{Kind: "Namespace"}
	Secret    = schema.GroupKind{Kind: "Secret"}
	ConfigMap = schema.GroupKind{Kind: "ConfigMap"}
	Service   = schema.GroupKind{Kind: "Service"}
	Job       = schema.GroupKind{Group: "batch", Kind: "Job"}
	CRD       = schema.GroupKind{Group: "apiextensions.k8s.io", Kind: "CustomResourceDefinition"}
)

// HoldsData reports whether objects of a kind take data with them when they are deleted.
func HoldsData(kind schema.GroupKind) bool {
	return kind == Namespace || kind == CRD ||
		kind.Group == "" && (kind.Kind == "PersistentVolumeClaim" || kind.Kind == "PersistentVolume")
}

// IsConfig reports whether a kind is Secret or ConfigMap, whose objects are little more than their data.
func IsConfig(kind schema.GroupKind) bool { return kind == Secret || kind == ConfigMap }

// File is the kind of a file that stands in the place of an object. No cluster has it.
var File = schema.GroupKind{Group: "phaseline.io", Kind: "File"}

// ID is the identity of an object. It has no version, since one object is served at several.
type ID struct {
	Group     string `json:"group,omitempty"`
	Kind      string `json:"kind"`
	Namespace string `json:"namespace,omitempty"`
	Name      string `json:"name,omitempty"`
}

// GroupKind returns the object's kind.
func (id ID) GroupKind() schema.GroupKind { return schema.GroupKind{Group: id.Group, Kind: id.Kind} }

// Key returns the object's namespace and name.
func (id ID) Key() types.NamespacedName {
	return types.NamespacedName{Namespace: id.Namespace, Name: id.Name}
}

// String names the object for people: "Deployment shop/web".
func (id ID) String() string {
	if id.Namespace == "" {
		return id.Kind + " " + id.Name
	}
	return id.Kind + " " + id.Namespace + "/" + id.Name
}

// Compare orders identities, so that messages and lists do not depend on map order.
func (id ID) Compare(other ID) int {
	return cmp.Or(
		cmp.Compare(id.Group, other.Group), cmp.Compare(id.Kind, other.Kind),
		cmp.Compare(id.Namespace, other.Namespace), cmp.Compare(id.Name, other.Name),
	)
}

// Ref is an identity with the version to address it at.
type Ref struct {
	ID
	Version string
}

// NewRef refers to the object of that kind and key.
func NewRef(gvk schema.GroupVersionKind, key types.NamespacedName) Ref {
	return Ref{ID{Group: gvk.Group, Kind: gvk.Kind, Namespace: key.Namespace, Name: key.Name}, gvk.Version}
}

// Named refers to a cluster-scoped object.
func Named(gvk schema.GroupVersionKind, name string) Ref {
	return NewRef(gvk, types.NamespacedName{Name: name})
}

// RefTo refers to an object that carries its apiVersion and kind.
func RefTo(obj client.Object) Ref {
	return NewRef(obj.GetObjectKind().GroupVersionKind(), client.ObjectKeyFromObject(obj))
}

// GVK returns the kind and version.
func (r Ref) GVK() schema.GroupVersionKind { return r.GroupKind().WithVersion(r.Version) }
