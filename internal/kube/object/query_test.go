package object

import (
	"cmp"
	"slices"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

func TestTheTermOfAQueryFindsWhatItSelects(t *testing.T) {
	type options = []client.ListOption
	obj := &metav1.ObjectMeta{Namespace: "here", Name: "a", Labels: map[string]string{"app": "web", "empty": ""}}
	for _, c := range []struct {
		options options
		want    bool
	}{
		{options{client.InNamespace("here")}, true},
		{options{client.InNamespace("there")}, false},
		{options{client.MatchingFields{nameField: "a"}}, true},
		{options{client.MatchingLabels{"app": "web", "empty": ""}, client.InNamespace("here")}, true},
		{options{client.MatchingLabels{"app": "web"}, client.MatchingFields{nameField: "b"}}, false},
		{options{client.MatchingLabels{"absent": ""}}, false},
	} {
		query, err := NewQuery(c.options...)
		if err != nil {
			t.Fatal(err)
		}
		term := query.Term()
		if isFound := slices.Contains(term.Index.Terms(obj), term); isFound != c.want || query.Matches(obj) != c.want {
			t.Errorf("%s: the index says %t, and a scan %t", query, isFound, query.Matches(obj))
		}
	}
}

func TestALimitKeepsTheFirstAndCountsTheRest(t *testing.T) {
	for limit, want := range map[client.Limit][]int{0: {3, 1, 2}, 1: {1}, 2: {1, 2}, 3: {3, 1, 2}} {
		query, err := NewQuery(limit)
		first, remaining := Limited(query, []int{3, 1, 2}, cmp.Compare)
		if err != nil || !slices.Equal(first, want) || remaining != 3-len(want) {
			t.Errorf("limit %d: %v and %d more, %v", limit, first, remaining, err)
		}
	}
}
