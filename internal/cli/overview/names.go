package overview

import (
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/phaseline/phaseline/internal/kube/object"
)

// names has the API groups of each name of a kind. Where there are several, the name alone would mislead.
type names map[string]sets.Set[string]

func (n names) add(kind schema.GroupKind) {
	if n[kind.Kind] == nil {
		n[kind.Kind] = sets.New[string]()
	}
	n[kind.Kind].Insert(kind.Group)
}

func (n names) ofKind(kind schema.GroupKind) string {
	if len(n[kind.Kind]) > 1 {
		return kind.String()
	}
	return kind.Kind
}

func (n names) of(id object.ID) string {
	id.Kind = n.ofKind(id.GroupKind())
	return id.String()
}
