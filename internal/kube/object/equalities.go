package object

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/selection"
)

// Most lists ask for a namespace, a name or the values of some labels. An Index is made for each such combination, so
// that neither the list nor a change of an object costs a scan.

// equalityIndexes has an *Index for each name.
var equalityIndexes sync.Map

// equalities returns the Term for all that the query wants to have one value. It has no Index if there is nothing.
func (q Query) equalities() Term {
	wanted := map[string]string{}
	if q.namespace != "" {
		wanted[namespaceKey] = q.namespace
	}
	if name, isNamed := q.fields.RequiresExactMatch(nameField); isNamed {
		wanted[nameKey] = name
	}
	requirements, _ := q.labels.Requirements()
	for _, r := range requirements {
		isOneOf := slices.Contains([]selection.Operator{selection.Equals, selection.DoubleEquals, selection.In},
			r.Operator())
		if values := r.ValuesUnsorted(); isOneOf && len(values) == 1 {
			wanted[r.Key()] = values[0]
		}
	}
	if len(wanted) == 0 {
		return Term{}
	}

	keys := slices.Sorted(maps.Keys(wanted))
	values := make([]string, len(keys))
	for i, key := range keys {
		values[i] = wanted[key]
	}
	return equalityIndex(keys).Has(strings.Join(values, ","))
}

// No label can have these keys.
const namespaceKey, nameKey = ".namespace", ".name"

func equalityIndex(keys []string) *Index {
	name := fmt.Sprint(keys)
	known, _ := equalityIndexes.LoadOrStore(name, &Index{name: name, values: func(obj metav1.Object) []string {
		values := make([]string, len(keys))
		for i, key := range keys {
			isSet := true
			switch key {
			case namespaceKey:
				values[i] = obj.GetNamespace()
			case nameKey:
				values[i] = obj.GetName()
			default:
				values[i], isSet = Labels.Lookup(obj, key)
			}
			if !isSet {
				return nil
			}
		}
		return []string{strings.Join(values, ",")}
	}})
	index, _ := known.(*Index)
	return index
}
