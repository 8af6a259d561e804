package cluster

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/phaseline/phaseline/internal/kube/object"
)

// Scope says which objects of a kind a cache holds, and how much of each.
type Scope int

const (
	// Inputs is every object, without managedFields (but see KeepSpecWriters) and the last-applied annotation.
	Inputs Scope = iota
	// Children is the objects that Selection.Children selects, with managedFields.
	Children
	// metadataOnly is every object, cut down to its name, version, labels and owners. Secrets and ConfigMaps are read
	// through it, and fetched one by one: a cluster can hold more of those than we could cache.
	metadataOnly
	// othersOnly is metadataOnly for the objects that are not among the Children.
	othersOnly
	// shardInputs is Inputs for the objects that Selection.Workloads selects.
	shardInputs
)

func (s Scope) isMetadata() bool { return s == metadataOnly || s == othersOnly }

// Selection says which objects this process works on. A nil selector selects all.
type Selection struct {
	// Others selects all that Children does not.
	Workloads, Children, Others labels.Selector
	// Owners returns the labels by which Tracker.Labelled finds a child.
	Owners func(client.Object) []string
}

// HasChildLabel reports whether the cache of Children would hold obj.
func (c *Cluster) HasChildLabel(obj metav1.Object) bool {
	return shape{selector: c.Selection.Children}.selects(obj)
}

// Workloads returns the scope of the objects that this process works on.
func (c *Cluster) Workloads() Scope {
	if c.Selection.Workloads == nil {
		return Inputs
	}
	return shardInputs
}

type shape struct {
	selector labels.Selector
	// trim may change the metadata and the top-level fields of the object that it is given.
	trim  func(client.Object) (client.Object, error)
	terms func(client.Object) []string
	// keepsLastState keeps a deleted object for its readers: a Job can finish and vanish between two passes.
	keepsLastState bool
	// isIdentity is set if nobody reads more of the objects than the store holds.
	isIdentity bool
}

func (c *Cluster) shapeOf(key cacheKey) shape {
	switch {
	case key == crdCache:
		return shape{
			trim:  c.kinds.trimDefinition,
			terms: func(crd client.Object) []string { return []string{definedKind(crd).String()} },
		}
	case key.scope == Children:
		return shape{
			selector:       c.Selection.Children,
			trim:           trimChild,
			terms:          c.Selection.Owners,
			keepsLastState: key.gvk.GroupKind() == object.Job,
		}
	case key.scope.isMetadata():
		var selector labels.Selector
		if key.scope == othersOnly {
			selector = c.Selection.Others
		}
		return shape{
			selector:   selector,
			trim:       func(obj client.Object) (client.Object, error) { return identityOf(obj, key.gvk), nil },
			isIdentity: !object.IsConfig(key.gvk.GroupKind()),
		}
	case key.scope == shardInputs:
		return shape{selector: c.Selection.Workloads, trim: trimInput}
	case slices.Contains(c.withSpecWriters, key.gvk.GroupKind()):
		return shape{trim: trimToSpecWriters}
	}
	return shape{trim: trimInput}
}

func (s shape) selects(obj metav1.Object) bool {
	return s.selector == nil || s.selector.Matches(object.LabelsOf(obj))
}

// KeepSpecWriters has the caches of Inputs keep object.SpecWriters for these kinds. Call it before Start.
func (c *Cluster) KeepSpecWriters(kinds ...schema.GroupKind) {
	c.withSpecWriters = append(c.withSpecWriters, kinds...)
}

func trimToSpecWriters(obj client.Object) (client.Object, error) {
	writers := object.SpecWriters(obj)
	dropBookkeeping(obj)
	obj.SetManagedFields(writers)
	return obj, nil
}

func trimInput(obj client.Object) (client.Object, error) {
	dropBookkeeping(obj)
	return obj, nil
}

func dropBookkeeping(obj client.Object) {
	obj.SetManagedFields(nil)
	if object.Annotations.Get(obj, corev1.LastAppliedConfigAnnotation) != "" {
		annotations := obj.GetAnnotations()
		delete(annotations, corev1.LastAppliedConfigAnnotation)
		obj.SetAnnotations(annotations)
	}
}

// trimChild drops the data of Secrets and ConfigMaps: drift shows in managedFields.
func trimChild(obj client.Object) (client.Object, error) {
	if u, ok := obj.(*unstructured.Unstructured); ok && object.IsConfig(u.GroupVersionKind().GroupKind()) {
		delete(u.Object, "data")
		delete(u.Object, "binaryData")
	}
	return obj, nil
}

func identityOf(obj client.Object, gvk schema.GroupVersionKind) *metav1.PartialObjectMetadata {
	identity := &metav1.PartialObjectMetadata{ObjectMeta: metav1.ObjectMeta{
		Name:              obj.GetName(),
		Namespace:         obj.GetNamespace(),
		UID:               obj.GetUID(),
		ResourceVersion:   obj.GetResourceVersion(),
		CreationTimestamp: obj.GetCreationTimestamp(),
		DeletionTimestamp: obj.GetDeletionTimestamp(),
		Labels:            obj.GetLabels(),
		OwnerReferences:   obj.GetOwnerReferences(),
	}}
	identity.SetGroupVersionKind(gvk)
	return identity
}
