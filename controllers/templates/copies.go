package templates

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"
	"sigs.k8s.io/controller-runtime/pkg/client"

	templatingv1 "github.com/phaseline/phaseline/apis/templating/v1"
	"github.com/phaseline/phaseline/controllers/internal/gitops"
	"github.com/phaseline/phaseline/controllers/internal/objects"
	"github.com/phaseline/phaseline/internal/template/inputs"
	"github.com/phaseline/phaseline/pkg/fanout"
	"github.com/phaseline/phaseline/pkg/phaseline"
)

// uncopied are the annotations that are true only of the source.
var uncopied = []string{"serving.knative.dev/creator", "serving.knative.dev/lastModifier", templatingv1.OwnerAnnotation}

func (r *rendering) addCopies(ctx context.Context, src *unstructured.Unstructured) error {
	isCopy, err := r.isOwnCopy(ctx, r.Reader, r.Object.Unstructured)
	if err != nil {
		return err
	}
	if isCopy {
		r.NoteChangedDefault(phaseline.RefTo(src),
			"it is marked as a copy, but no copy goes to its namespace, so it gets patches and children",
			"delete it, or keep spec.source from selecting it")
		return nil
	}
	destinations, err := r.destinations(ctx)
	if err != nil || len(destinations) == 0 {
		return err
	}
	kind, err := inputs.Describe(ctx, r.Request, src.GroupVersionKind())
	if err != nil {
		return err
	}
	if !kind.Namespaced {
		return fmt.Errorf("spec.copyToNamespaces: a %s is in no namespace, and cannot be copied to one", src.GetKind())
	}

	for _, name := range slices.Sorted(maps.Keys(destinations)) {
		namespace := destinations[name]
		if name == src.GetNamespace() || namespace != nil && namespace.DeletionTimestamp != nil {
			continue
		}
		c := r.newChild(copyOf(src, name), kind)
		// An object of that name in one namespace must not keep a rotated Secret from the others.
		c.Independent = true
		// Its source may have been replaced while nobody watched.
		c.Recreate = true
		if namespace == nil {
			c.Fault = phaseline.Wait(phaseline.ReasonDependencyNotReady,
				"spec.copyToNamespaces: %s cannot be created: namespace %s does not exist",
				phaseline.RefTo(c.Object), name)
		}
		r.desired.Children = append(r.desired.Children, c)
	}
	return nil
}

// destinations has nil for a namespace that is listed and does not exist.
func (r *rendering) destinations(ctx context.Context) (map[string]*objects.Metadata, error) {
	found := map[string]*objects.Metadata{}
	for _, name := range r.spec.CopyToNamespaces.Namespaces {
		namespace, err := findNamespace(ctx, r.Reader, name)
		if err != nil {
			return nil, err
		}
		found[name] = namespace
	}
	if r.spec.CopyToNamespaces.NamespaceSelector == nil {
		return found, nil
	}

	selector := client.MatchingLabelsSelector{Selector: r.copyTo}
	all, err := objects.ListMetadata(ctx, r.Reader, namespaceKind, selector, phaseline.IdentityOnly)
	for _, namespace := range all {
		found[namespace.Name] = namespace
	}
	return found, err
}

func (t *compiledTemplate) copiesTo(ctx context.Context, reader client.Reader, name string) (bool, error) {
	if slices.Contains(t.spec.CopyToNamespaces.Namespaces, name) {
		return true, nil
	}
	return matchesNamespace(ctx, reader, t.copyTo, name)
}

func copyOf(src *unstructured.Unstructured, namespace string) *unstructured.Unstructured {
	annotations := gitops.Untracked(src.GetAnnotations())
	for _, key := range uncopied {
		delete(annotations, key)
	}

	obj := &unstructured.Unstructured{Object: maps.Clone(src.Object)}
	delete(obj.Object, "status")
	delete(obj.Object, "metadata")
	obj.SetNamespace(namespace)
	obj.SetName(src.GetName())
	obj.SetLabels(gitops.Untracked(src.GetLabels()))
	obj.SetAnnotations(annotations)
	if obj.GroupVersionKind() == corev1.SchemeGroupVersion.WithKind("Service") {
		obj = obj.DeepCopy()
		dropAllocations(obj)
	}
	return obj
}

// dropAllocations removes the addresses and ports that only one Service of a cluster can have.
func dropAllocations(service *unstructured.Unstructured) {
	spec, _ := service.Object["spec"].(map[string]any)
	if spec["clusterIP"] != corev1.ClusterIPNone {
		delete(spec, "clusterIP")
		delete(spec, "clusterIPs")
	}
	delete(spec, "healthCheckNodePort")
	ports, _ := spec["ports"].([]any)
	for _, port := range ports {
		fields, _ := port.(map[string]any)
		delete(fields, "nodePort")
	}
}

// isOwnCopy reports whether a selected object may have come from one of the Template's sources. A copy has the labels
// of its source, and would be copied back over it, or bring it back from deletion. Not every copy has our marks.
func (t *compiledTemplate) isOwnCopy(
	ctx context.Context, reader client.Reader, obj *unstructured.Unstructured,
) (bool, error) {
	namespace, name, _ := strings.Cut(obj.GetAnnotations()[templatingv1.OwnerAnnotation], "/")
	if name != obj.GetName() || namespace == "" || namespace == obj.GetNamespace() {
		return false, nil
	}
	origin, isChild := fanout.SourceOf(obj)
	if !isChild {
		return true, nil
	}
	// It is another Template's. That may have made it of another kind, and may be a step in a chain.
	if origin.Kind != "" && origin.Kind != obj.GetKind() {
		return false, nil
	}
	original := &metav1.PartialObjectMetadata{}
	original.SetGroupVersionKind(t.source.gvk)
	if err := reader.Get(ctx, client.ObjectKey{Namespace: namespace, Name: name}, original); err != nil {
		return true, client.IgnoreNotFound(err)
	}
	if !t.source.labels.Matches(labels.Set(original.Labels)) {
		return false, nil
	}
	selected, err := t.source.read(ctx, reader, original)
	return selected != nil, err
}
