package templates

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/fields"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/selection"
	"sigs.k8s.io/controller-runtime/pkg/client"

	templatingv1 "github.com/phaseline/phaseline/apis/templating/v1"
	"github.com/phaseline/phaseline/internal/catalog"
	"github.com/phaseline/phaseline/internal/language/functions"
)

var namespaceKind = corev1.SchemeGroupVersion.WithKind("Namespace")

// selector is a ResourceSelector with its kind located and its selectors parsed.
type selector struct {
	gvk        schema.GroupVersionKind
	namespaced bool
	warnings   []string

	labels, namespaces labels.Selector
	annotations        map[string]string
	fields             fields.Selector
}

func newSelector(ctx context.Context, kinds catalog.Catalog, field string, spec templatingv1.ResourceSelector) (*selector, error) {
	version, err := schema.ParseGroupVersion(spec.APIVersion)
	if err != nil || version.Version == "" || spec.Kind == "" {
		return nil, fmt.Errorf("%s: a kind, and an apiVersion such as apps/v1, are required", field)
	}
	s := &selector{annotations: spec.AnnotationSelector}
	if s.labels, err = metav1.LabelSelectorAsSelector(cmp.Or(spec.LabelSelector, &metav1.LabelSelector{})); err != nil {
		return nil, fmt.Errorf("%s.labelSelector: %w", field, err)
	}
	if s.namespaces, err = metav1.LabelSelectorAsSelector(cmp.Or(spec.NamespaceSelector, &metav1.LabelSelector{})); err != nil {
		return nil, fmt.Errorf("%s.namespaceSelector: %w", field, err)
	}
	if s.fields, err = fields.ParseSelector(spec.FieldSelector); err != nil {
		return nil, fmt.Errorf("%s.fieldSelector: %w", field, err)
	}

	if s.gvk, err = kinds.Locate(ctx, version.WithKind(spec.Kind)); err != nil {
		return nil, fmt.Errorf("%s: %w", field, err)
	}
	if s.gvk != version.WithKind(spec.Kind) {
		s.warnings = []string{fmt.Sprintf("%s: %s does not serve %s; using %s in %s", field, version, spec.Kind, s.gvk.Kind, s.gvk.GroupVersion())}
	}
	kind, err := kinds.Describe(ctx, s.gvk)
	s.namespaced = kind.Namespaced
	return s, err
}

// read returns all of a candidate whose labels match, if the other selectors do too, or else nil.
func (s *selector) read(ctx context.Context, reader client.Reader, candidate client.Object) (*unstructured.Unstructured, error) {
	// What needs no body comes first: reading a Secret costs a request, and may be forbidden.
	name := fields.Set{"metadata.name": candidate.GetName(), "metadata.namespace": candidate.GetNamespace()}
	if !s.matchesFields(name.Has, name.Get) {
		return nil, nil
	}
	if s.namespaced && !s.namespaces.Empty() {
		namespace, err := getNamespace(ctx, reader, candidate.GetNamespace())
		if client.IgnoreNotFound(err) != nil || !s.namespaces.Matches(labels.Set(namespace.Labels)) {
			return nil, client.IgnoreNotFound(err)
		}
	}

	obj := &unstructured.Unstructured{}
	obj.SetGroupVersionKind(s.gvk)
	if err := reader.Get(ctx, client.ObjectKeyFromObject(candidate), obj); err != nil {
		return nil, err
	}
	annotations := obj.GetAnnotations()
	for key, want := range s.annotations {
		if value, present := annotations[key]; !present || value != want {
			return nil, nil
		}
	}
	if !s.matchesFields(func(string) bool { return true }, func(path string) string { return textAt(obj, strings.Split(path, ".")...) }) {
		return nil, nil
	}
	return obj, nil
}

// matchesFields checks the requirements on the fields that are known.
func (s *selector) matchesFields(known func(path string) bool, value func(path string) string) bool {
	for _, requirement := range s.fields.Requirements() {
		path := strings.TrimSpace(requirement.Field)
		// The API server takes an absent boolean for false.
		equal := value(path) == requirement.Value || value(path) == "" && requirement.Value == "false"
		if known(path) && equal == (requirement.Operator == selection.NotEquals) {
			return false
		}
	}
	return true
}

func textAt(obj *unstructured.Unstructured, path ...string) string {
	value, _, _ := unstructured.NestedFieldNoCopy(obj.Object, path...)
	return functions.Text(value)
}

// getNamespace returns one with only its name if there is an error.
func getNamespace(ctx context.Context, reader client.Reader, name string) (*metav1.PartialObjectMetadata, error) {
	namespace := &metav1.PartialObjectMetadata{ObjectMeta: metav1.ObjectMeta{Name: name, Labels: labels.Set{corev1.LabelMetadataName: name}}}
	namespace.SetGroupVersionKind(namespaceKind)
	return namespace, reader.Get(ctx, client.ObjectKey{Name: name}, namespace)
}
