package child

import (
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/phaseline/phaseline/internal/kube/object"
)

// Writer is the workload that decides a child's content.
type Writer struct {
	object.ID
	source   string
	operator Operator
}

const forSource = " for "

// Source returns the source that the child is written for, if any.
func (w Writer) Source() object.ID { return ParseSource(w.source) }

// Operator returns the program that works on the workload.
func (w Writer) Operator() Operator { return Operator(w.operator.String()) }

func (w Writer) String() string {
	if w.source == "" {
		return w.ID.String()
	}
	return w.ID.String() + forSource + w.Source().String()
}

// signature is the value of OwnerAnnotation: [operator: ]Kind.group[/namespace]/name, and then the source.
func (w Writer) signature() string {
	signature := w.operator.qualifier() + w.GroupKind().String() + "/" + strings.TrimPrefix(w.Key().String(), "/")
	if w.source == "" {
		return signature
	}
	return signature + forSource + w.source
}

// WriterOf returns the Writer of obj, if there is one.
func WriterOf(obj metav1.Object) (Writer, bool) {
	signature := object.Annotations.Get(obj, OwnerAnnotation)
	var writer Writer
	// A name may hold a colon too, but comes after a slash.
	operator, rest, isQualified := strings.Cut(signature, qualifierEnd)
	if isQualified && !strings.Contains(operator, "/") {
		writer.operator, signature = Operator(operator), rest
	}
	workload, source, _ := strings.Cut(signature, forSource)
	writer.ID, writer.source = ParseSource(workload), source
	if strings.Count(workload, "/") == 1 {
		writer.Namespace, writer.Name = "", writer.Namespace
	}
	return writer, strings.Contains(workload, "/") && !IsCopy(obj)
}

// IsOfOurOperator reports whether this program works on the writer.
func (o Owner) IsOfOurOperator(writer Writer) bool {
	return writer.operator.String() == o.Operator.String()
}
