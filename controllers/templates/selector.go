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
	"github.com/phaseline/phaseline/controllers/internal/objects"
	"github.com/phaseline/phaseline/internal/template/catalog"
	"github.com/phaseline/phaseline/internal/template/functions"
	"github.com/phaseline/phaseline/internal/template/inputs"
	"github.com/phaseline/phaseline/pkg/phaseline"
)

var namespaceKind = corev1.SchemeGroupVersion.WithKind("Namespace")

// selector is a parsed ResourceSelector.
type selector struct {
	gvk        schema.GroupVersionKind
	namespaced bool
	warnings   []string

	labels, namespaces, annotations labels.Selector
	fields                          fields.Requirements
}

func newSelector(
	ctx context.Context, req *templateRequest, field string, spec templatingv1.ResourceSelector,
) (*selector, error) {
	version, err := schema.ParseGroupVersion(spec.APIVersion)
	if err != nil || version.Version == "" || spec.Kind == "" {
		return nil, fmt.Errorf("%s: %w", field, errNoKind)
	}
	s := &selector{annotations: labels.ValidatedSetSelector(spec.AnnotationSelector)}
	s.labels, err = orEverything(spec.LabelSelector)
	if err != nil {
		return nil, fmt.Errorf("%s.labelSelector: %w", field, err)
	}
	s.namespaces, err = orEverything(spec.NamespaceSelector)
	if err != nil {
		return nil, fmt.Errorf("%s.namespaceSelector: %w", field, err)
	}
	parsed, err := fields.ParseSelector(spec.FieldSelector)
	if err != nil {
		return nil, fmt.Errorf("%s.fieldSelector: %w", field, err)
	}
	for _, term := range parsed.Requirements() {
		term.Field = strings.TrimSpace(term.Field)
		s.fields = append(s.fields, term)
	}

	if err := s.locate(ctx, req, field, version.WithKind(spec.Kind)); err != nil {
		return nil, fmt.Errorf("%s: %w", field, err)
	}
	kind, err := inputs.Describe(ctx, req, s.gvk)
	if err != nil {
		return nil, err
	}
	s.namespaced = kind.Namespaced
	return s, s.checkPaths(req, field+".fieldSelector", kind)
}

func orEverything(selector *metav1.LabelSelector) (labels.Selector, error) {
	return metav1.LabelSelectorAsSelector(cmp.Or(selector, &metav1.LabelSelector{}))
}

// locate sets the kind. One of the same name in another group or version is only suggested.
func (s *selector) locate(
	ctx context.Context, req *templateRequest, field string, asked schema.GroupVersionKind,
) (err error) {
	s.gvk, err = inputs.Locate(ctx, req, asked)
	if err != nil || s.gvk == asked {
		return err
	}
	if catalog.IsSameKind(asked, s.gvk) {
		s.warnings = []string{fmt.Sprintf("%s: %s does not serve %s; using %s in %s",
			field, asked.GroupVersion(), asked.Kind, s.gvk.Kind, s.gvk.GroupVersion())}
		return nil
	}
	req.NoteChangedDefault(phaseline.RefTo(req.Object),
		fmt.Sprintf("it waits for %s in %s, and no longer uses that of %s",
			asked.Kind, asked.GroupVersion(), s.gvk.GroupVersion()),
		fmt.Sprintf("set %s.apiVersion to %s", field, s.gvk.GroupVersion()))
	return phaseline.Wait(phaseline.ReasonKindNotServed, "the cluster does not serve kind %s in %s, only in %s",
		asked.Kind, asked.GroupVersion(), s.gvk.GroupVersion())
}

// checkPaths refuses a path that the kind lacks. It would always be empty, and so select all objects or none.
func (s *selector) checkPaths(req *templateRequest, field string, kind catalog.Kind) error {
	for _, term := range s.fields {
		path := term.Field
		if kind.Schema.HasPath(strings.Split(path, ".")...) {
			continue
		}
		edit := fmt.Sprintf("remove the term on %s from %s", path, field)
		if !holds(term, "") {
			edit = fmt.Sprintf("set %s to metadata.name=, which selects nothing either", field)
		}
		req.NoteChangedDefault(phaseline.RefTo(req.Object),
			fmt.Sprintf("it stalls, since a %s has no field %s", s.gvk.Kind, path), edit)
		return fmt.Errorf("%s: a %s in %s has no field %s", field, s.gvk.Kind, s.gvk.GroupVersion(), path)
	}
	return nil
}

// read takes a candidate whose labels match. It returns the full object if the other selectors match too.
func (s *selector) read(
	ctx context.Context, reader client.Reader, candidate client.Object,
) (*unstructured.Unstructured, error) {
	// What needs no body comes first: reading a Secret costs a request, and may be forbidden.
	name := fields.Set{"metadata.name": candidate.GetName(), "metadata.namespace": candidate.GetNamespace()}
	for _, term := range s.fields {
		if name.Has(term.Field) && !holds(term, name[term.Field]) {
			return nil, nil
		}
	}
	if s.namespaced && !s.namespaces.Empty() {
		matches, err := matchesNamespace(ctx, reader, s.namespaces, candidate.GetNamespace())
		if err != nil || !matches {
			return nil, err
		}
	}

	obj := &unstructured.Unstructured{}
	obj.SetGroupVersionKind(s.gvk)
	err := reader.Get(ctx, client.ObjectKeyFromObject(candidate), obj)
	if err != nil || !s.annotations.Matches(labels.Set(obj.GetAnnotations())) {
		return nil, err
	}
	for _, term := range s.fields {
		if !holds(term, textAt(obj, strings.Split(term.Field, ".")...)) {
			return nil, nil
		}
	}
	return obj, nil
}

func holds(term fields.Requirement, value string) bool {
	// The API server takes an absent boolean for false.
	equal := value == term.Value || value == "" && term.Value == "false"
	return equal != (term.Operator == selection.NotEquals)
}

func textAt(obj *unstructured.Unstructured, path ...string) string {
	value, _, _ := unstructured.NestedFieldNoCopy(obj.Object, path...)
	return functions.Text(value)
}

// matchesNamespace goes by the name alone of a namespace that does not exist.
func matchesNamespace(ctx context.Context, reader client.Reader, selector labels.Selector, name string) (bool, error) {
	namespace, err := findNamespace(ctx, reader, name)
	if namespace == nil {
		return selector.Matches(labels.Set{corev1.LabelMetadataName: name}), err
	}
	return selector.Matches(labels.Set(namespace.Labels)), nil
}

// findNamespace reads no annotations, so that a change of those renders nothing again.
func findNamespace(ctx context.Context, reader client.Reader, name string) (*objects.Metadata, error) {
	return objects.FindMetadata(ctx, reader, phaseline.NewRef(namespaceKind, "", name), phaseline.IdentityOnly)
}
