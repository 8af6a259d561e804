package object

import (
	"fmt"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/fields"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

const (
	nameField      = "metadata.name"
	namespaceField = "metadata.namespace"
)

// Query is what a List call selects.
type Query struct {
	namespace string
	labels    labels.Selector
	fields    fields.Selector
}

// NewQuery reads the options of a List call. Field selectors may name the name and the namespace.
func NewQuery(opts ...client.ListOption) (Query, error) {
	options := client.ListOptions{LabelSelector: labels.Everything(), FieldSelector: fields.Everything()}
	options.ApplyOptions(opts)
	for _, requirement := range options.FieldSelector.Requirements() {
		if requirement.Field != nameField && requirement.Field != namespaceField {
			return Query{}, fmt.Errorf("cannot select by %s, only by %s and %s", requirement.Field, nameField, namespaceField)
		}
	}
	return Query{options.Namespace, options.LabelSelector, options.FieldSelector}, nil
}

// Matches reports whether the query selects obj.
func (q Query) Matches(obj metav1.Object) bool {
	return (q.namespace == "" || q.namespace == obj.GetNamespace()) &&
		q.labels.Matches(labels.Set(obj.GetLabels())) &&
		q.fields.Matches(fields.Set{nameField: obj.GetName(), namespaceField: obj.GetNamespace()})
}

// String is the same for queries that select the same.
func (q Query) String() string {
	// The selectors of everything and of nothing both print as "".
	return fmt.Sprint(q.namespace, ";", q.labels, ";", q.labels.Empty(), ";", q.fields)
}

// NotFound is the error of a Get that found nothing.
func NotFound(id ID) error {
	return apierrors.NewNotFound(schema.GroupResource{Group: id.Group, Resource: id.Kind}, id.Name)
}
