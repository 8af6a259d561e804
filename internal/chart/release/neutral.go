package release

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"sync"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/sets"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/phaseline/phaseline/internal/chart"
	"github.com/phaseline/phaseline/internal/engine/child"
)

// Nothing in a rendered text says whether the chart wrote it or a value did: a string may hold YAML, a list whole
// objects, and tpl makes a template of either. So the chart is rendered again with neutral values, which keep the
// user's switches and have a token for each text. What that gives is the chart's own, and is called an object's twin.

const (
	// nameToken stands for a string that the chart declares, such as a name. freeToken stands for all other text.
	nameToken = "zqname"
	freeToken = "zqfree"
)

// version matches what a chart may parse as one. No namespace has a dot.
var version = regexp.MustCompile(`^v?\d+\.\d[\w.+-]*$`)

// neutralizer replaces the text in values.
type neutralizer struct {
	words chart.Vocabulary
	count int
	// kept has what it has left as the user wrote it.
	kept sets.Set[string]
}

func (r *rendering) neutralize() (values map[string]any, kept sets.Set[string]) {
	n := &neutralizer{words: r.chart.Vocabulary, kept: sets.New[string]()}
	values, _ = n.value(r.own, r.defaults, true).(map[string]any)
	return values, n.kept
}

// value takes the default of the same place, and whether the chart declares that place.
func (n *neutralizer) value(value, usual any, isDeclared bool) any {
	if reflect.DeepEqual(value, usual) {
		return value
	}
	switch value := value.(type) {
	case map[string]any:
		defaults, _ := usual.(map[string]any)
		fields := map[string]any{}
		for _, key := range slices.Sorted(maps.Keys(value)) {
			_, hasDefault := defaults[key]
			isKnown := hasDefault || n.words.Fields.Has(key)
			name := key
			if !isKnown {
				name = n.token(freeToken)
			} else if !hasDefault {
				n.kept.Insert(key)
			}
			fields[name] = n.value(value[key], defaults[key], isDeclared && isKnown)
		}
		return fields
	case []any:
		defaults, _ := usual.([]any)
		items := slices.Clone(value)
		for i, item := range value {
			if !slices.ContainsFunc(defaults, func(own any) bool { return reflect.DeepEqual(own, item) }) {
				items[i] = n.value(item, nil, false)
			}
		}
		return items
	case string:
		return n.text(value, isDeclared)
	}
	n.kept.Insert(fmt.Sprint(value))
	return value
}

func (n *neutralizer) text(text string, isDeclared bool) string {
	switch {
	case text == "":
		return ""
	case !isDeclared:
		return n.token(freeToken)
	case n.words.Compared.Has(text) || version.MatchString(text):
		n.kept.Insert(text)
		return text
	}
	return n.token(nameToken)
}

// token returns them in ascending order, so that the keys of a map keep theirs.
func (n *neutralizer) token(prefix string) string {
	n.count++
	return fmt.Sprintf("%s%04d", prefix, n.count)
}

// neutralRender returns the objects of those files for which a twin may be asked. It reads and generates nothing new.
func (r *rendering) neutralRender(
	ctx context.Context, in chart.Input, actual oracle, resources []*resource,
) (out chart.Output, _ error) {
	neutral, _ := r.neutralize()
	if in.Release == r.key && reflect.DeepEqual(neutral, r.own) {
		for _, res := range resources {
			out.Manifests = append(out.Manifests, res.Manifest)
		}
		return out, nil
	}

	in.Values, in.IsTrial, in.Only = chart.Overlay(r.Values, neutral), true, map[string]bool{}
	for _, res := range resources {
		if r.needsTwin(res) || len(child.ChoicesIn(res.Object)) > 0 {
			in.Only[res.File] = true
		}
	}
	return r.render(ctx, in, oracle{
		lookup: func(ctx context.Context, l chart.Lookup) (map[string]any, error) {
			if r.found[l] == nil {
				return map[string]any{}, nil
			}
			return actual.lookup(ctx, l)
		},
		draw: func(_ context.Context, d chart.Draw) (string, error) { return r.drawn[d.Name], nil },
	})
}

var errGarbled = errors.New("its file gives no object of Kubernetes")

// pairWithTwins renders nothing yet, since most objects need no twin.
func (r *rendering) pairWithTwins(ctx context.Context, in chart.Input, actual oracle, resources []*resource) {
	renderAs := func(release client.ObjectKey) func() (chart.Output, error) {
		in := in
		in.Release = release
		return sync.OnceValues(func() (chart.Output, error) { return r.neutralRender(ctx, in, actual, resources) })
	}
	named, anonymous := renderAs(r.key), renderAs(client.ObjectKey{Namespace: nameToken, Name: nameToken})
	counts := map[string]int{}
	for _, res := range resources {
		group := groupOf(res.Manifest)
		position := counts[group]
		counts[group]++
		res.twin = func() (*unstructured.Unstructured, error) { return res.twinIn(named, position, counts[group]) }
		res.anonymousTwin = func() (*unstructured.Unstructured, error) {
			return res.twinIn(anonymous, position, counts[group])
		}
	}
}

func groupOf(m chart.Manifest) string {
	return m.File + " " + m.GroupVersionKind().GroupKind().String()
}

// twinIn goes by the order of the objects of one kind in one file. If the neutral render has another count of them,
// the values have added some, and only a twin of the same name counts.
func (res *resource) twinIn(
	neutral func() (chart.Output, error), position, count int,
) (*unstructured.Unstructured, error) {
	out, err := neutral()
	if slices.Contains(out.Garbled, res.File) {
		return nil, errGarbled
	}
	twins := slices.DeleteFunc(slices.Clone(out.Manifests), func(m chart.Manifest) bool {
		return groupOf(m) != groupOf(res.Manifest)
	})
	if len(twins) != count {
		position = slices.IndexFunc(twins, func(m chart.Manifest) bool { return m.GetName() == res.GetName() })
	}
	if position < 0 || err != nil {
		return nil, err
	}
	return twins[position].Unstructured, nil
}

func hasToken(text, token string) bool { return strings.Contains(strings.ToLower(text), token) }

func hasAnyToken(text string) bool { return hasToken(text, nameToken) || hasToken(text, freeToken) }
