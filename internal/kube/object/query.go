package object

import (
	"fmt"
	"slices"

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
	term      Term
	limit     int
}

// NewQuery reads the options of a List call. Field selectors may name the name and the namespace; a Term of an Index
// selects by anything else.
func NewQuery(opts ...client.ListOption) (Query, error) {
	options := client.ListOptions{LabelSelector: labels.Everything(), FieldSelector: fields.Everything()}
	var term Term
	for _, opt := range opts {
		if t, ok := opt.(Term); ok {
			term = t
		} else {
			opt.ApplyToList(&options)
		}
	}
	for _, requirement := range options.FieldSelector.Requirements() {
		if requirement.Field != nameField && requirement.Field != namespaceField {
			return Query{}, fmt.Errorf("cannot select by %s, only by %s and %s",
				requirement.Field, nameField, namespaceField)
		}
	}
	return Query{options.Namespace, options.LabelSelector, options.FieldSelector, term, int(options.Limit)}, nil
}

// NeedsBodies reports whether the query has the Term of an Index.
func (q Query) NeedsBodies() bool { return q.term.Index != nil }

// Term returns one that all selected objects have. It has no Index if only a scan can find them.
func (q Query) Term() Term {
	if q.NeedsBodies() {
		return q.term
	}
	return q.equalities()
}

// IsOnlyTerm reports whether the query selects all objects that have the Term of an Index.
func (q Query) IsOnlyTerm() bool {
	return q.NeedsBodies() && q.namespace == "" && q.labels.Empty() && q.fields.Empty()
}

// Limited returns the first of the selected items, as far as the query has a limit, and how many it has left out.
func Limited[T any](q Query, items []T, compare func(a, b T) int) (first []T, remaining int) {
	switch {
	case q.limit <= 0 || len(items) <= q.limit:
		return items, 0
	case q.limit == 1:
		return []T{slices.MinFunc(items, compare)}, len(items) - 1
	}
	return slices.SortedFunc(slices.Values(items), compare)[:q.limit], len(items) - q.limit
}

// Matches reports whether the query selects obj.
func (q Query) Matches(obj metav1.Object) bool {
	return (q.namespace == "" || q.namespace == obj.GetNamespace()) &&
		q.labels.Matches(LabelsOf(obj)) &&
		q.fields.Matches(fields.Set{nameField: obj.GetName(), namespaceField: obj.GetNamespace()}) &&
		(q.term.Index == nil || slices.Contains(q.term.Index.Terms(obj), q.term))
}

// String is the same for queries that select the same.
func (q Query) String() string {
	// The selectors of everything and of nothing both print as "".
	return fmt.Sprint(q.namespace, ";", q.labels, ";", q.labels.Empty(), ";", q.fields, ";", q.term)
}

// NotFound is the error of a Get that found nothing.
func NotFound(id ID) error {
	return apierrors.NewNotFound(schema.GroupResource{Group: id.Group, Resource: id.Kind}, id.Name)
}
