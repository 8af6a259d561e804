package release

import (
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	rbacv1 "k8s.io/api/rbac/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/phaseline/phaseline/internal/kube/object"
)

// comparison is that of one resource with its twin.
type comparison struct {
	*rendering
	res *resource
	all []*resource
	// kept has the user's words that the twin was rendered with. They prove nothing by standing in it.
	kept sets.Set[string]
}

func (c comparison) check(twin *unstructured.Unstructured) error {
	if twin == nil {
		return errors.New("it comes from a value, and is no ordinary object of the workload's namespace")
	}
	namespace := c.res.id.Namespace
	if namespace != "" && !c.isOwnNamespace(namespace, twin.GetNamespace(), "metadata", "namespace") {
		return errors.New("a value puts it into another namespace")
	}
	if err := c.checkMetadata(twin); err != nil {
		return err
	}
	if c.res.id.Group == rbacv1.GroupName {
		return c.checkRights(twin)
	}
	for _, field := range slices.Sorted(maps.Keys(c.res.Object)) {
		if field != "metadata" {
			if path := c.difference(c.res.Object[field], twin.Object[field], field); path != "" {
				return fmt.Errorf("a value sets its field %s", path)
			}
		}
	}
	return nil
}

// checkMetadata lets values label and annotate, except where that has an effect of its own. A role's label may give its
// rules to everybody, a class's annotation makes it the cluster's default, and a Namespace's say what pods may do.
func (c comparison) checkMetadata(twin *unstructured.Unstructured) error {
	isNamespace := c.res.id.GroupKind() == object.Namespace
	if isNamespace && !c.isOwnNamespace(c.res.id.Name, twin.GetName(), "metadata", "name") {
		return errors.New("a value makes it another namespace")
	}
	own := labels.Merge(twin.GetLabels(), twin.GetAnnotations())
	all := labels.Merge(c.res.GetLabels(), c.res.GetAnnotations())
	for _, key := range slices.Sorted(maps.Keys(all)) {
		isName := strings.HasPrefix(key, "app.kubernetes.io/")
		hasEffect := isNamespace && !isName || strings.Contains(key, "aggregate") || strings.Contains(key, "is-default")
		if value, isOwn := own[key]; c.res.id.Namespace == "" && hasEffect && (!isOwn || value != all[key]) {
			return fmt.Errorf("a value sets its %s", key)
		}
	}
	return nil
}

func (c comparison) isOwnNamespace(namespace, twins string, within ...string) bool {
	return namespace == c.key.Namespace || c.isCharts(namespace, twins, within...)
}

// isCharts reports whether a word that decides about rights is the chart's own: it has to stay within its field,
// whatever the release is called.
func (c comparison) isCharts(word, twins string, within ...string) bool {
	if word != twins || c.kept.Has(word) {
		return false
	}
	anonymous, _ := c.res.anonymousTwin() // Without one, nothing shows that it is.
	isWord := func(text string) bool { return text == word }
	return anonymous != nil && anyText(object.At(anonymous.Object, within...), isWord)
}

// difference returns the first place at which a value does more than fill in a name that the chart has put there.
func (c comparison) difference(value, twin any, path string) string {
	switch value := value.(type) {
	case map[string]any:
		twins, _ := twin.(map[string]any)
		for _, key := range slices.Sorted(maps.Keys(value)) {
			if found := c.difference(value[key], twins[key], path+"."+key); found != "" {
				return found
			}
		}
		for key, field := range twins {
			// To leave out a selector would widen it.
			if value[key] == nil && field != nil && key != "caBundle" {
				return path
			}
		}
		return ""
	case []any:
		twins, _ := twin.([]any)
		if len(twins) != len(value) {
			return path
		}
		for i, item := range value {
			if found := c.difference(item, twins[i], fmt.Sprintf("%s[%d]", path, i)); found != "" {
				return found
			}
		}
		return ""
	}
	if c.isSameScalar(value, twin, path) {
		return ""
	}
	return path
}

func (c comparison) isSameScalar(value, twin any, path string) bool {
	outermost, field := path[:strings.IndexAny(path+".", ".[")], path[strings.LastIndex(path, ".")+1:]
	text, _ := value.(string)
	twinText, _ := twin.(string)
	switch {
	case field == "caBundle":
		return true
	case field == "namespace" && text != "":
		return c.isOwnNamespace(text, twinText, outermost)
	case hasToken(twinText, freeToken):
		return false
	}
	return reflect.DeepEqual(value, twin) || hasToken(twinText, nameToken) && !decidesReach(field)
}

// decidesReach reports whether a field of a webhook or a policy says what it can get at.
func decidesReach(field string) bool {
	name, _, _ := strings.Cut(field, "[")
	return slices.Contains([]string{"apiGroups", "resources", "operations", "scope"}, name)
}
