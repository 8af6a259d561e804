package object

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// Index finds the objects of one kind by values in their bodies. It is declared once, as a package variable, and
// registered nowhere: a cache builds it for its first reader, and so does a reader of files.
type Index struct {
	name   string
	values func(metav1.Object) []string
}

// NewIndex returns an Index. Its name has to be unique among those of the kind.
func NewIndex[T any, P interface {
	*T
	client.Object
}](name string, values func(P) []string) *Index {
	return &Index{name: name, values: func(obj metav1.Object) []string {
		full, hasBody := obj.(*unstructured.Unstructured)
		if !hasBody {
			return nil
		}
		typed := P(new(T))
		// A malformed object is indexed by as much of it as decodes. The list that finds it reports the rest.
		_ = fill(typed, full.Object)
		return values(typed)
	}}
}

// Term is an option of List: the objects that have a value in an Index. A tracked reader is requeued by an object that
// has the value, or had it.
type Term struct {
	Index *Index
	value string
}

// Has returns the Term for a value.
func (i *Index) Has(value string) Term { return Term{i, value} }

// Terms returns those that select obj.
func (i *Index) Terms(obj metav1.Object) (terms []Term) {
	for _, value := range i.values(obj) {
		terms = append(terms, i.Has(value))
	}
	return terms
}

// ApplyToList makes a live list fail: the API server knows no Index, and would otherwise return everything.
func (t Term) ApplyToList(options *client.ListOptions) {
	client.MatchingFields{t.Index.name: t.value}.ApplyToList(options)
}

func (t Term) String() string {
	if t.Index == nil {
		return ""
	}
	return t.Index.name + "=" + t.value
}
