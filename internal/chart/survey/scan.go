package survey

import (
	"cmp"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	rbacv1 "k8s.io/api/rbac/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	clientgoscheme "k8s.io/client-go/kubernetes/scheme"

	"github.com/phaseline/phaseline/internal/chart"
	"github.com/phaseline/phaseline/internal/kube/object"
)

// computed stands for an action that prints.
const computed = "\x00"

var (
	// silent matches comments, and the actions that print nothing.
	silent = regexp.MustCompile(`(?s)\{\{-?\s*(/\*.*?\*/\s*-?|(if|else|end|with|range|define|\$\w* *:?=).*?)\}\}`)
	action = regexp.MustCompile(`(?s)\{\{.*?\}\}`)

	header     = regexp.MustCompile(`(?m)^(apiVersion|kind): *["']?([^\s"'#]+)`)
	apiVersion = regexp.MustCompile(`\b[a-z][a-z0-9.-]*\.[a-z]+/v\d\w*`)
	lookupCall = regexp.MustCompile(`\blookup\s+"([^"]+)"\s+"(\w+)"`)
	ownID      = regexp.MustCompile(`child\.phaseline\.io/id["']?: *["']?([\w.-]+)`)
)

// scan reads the text of a template, with all its branches.
func (f *Findings) scan(name, source string) {
	for _, call := range lookupCall.FindAllStringSubmatch(source, -1) {
		f.Reads.Insert(schema.FromAPIVersionAndKind(call[1], call[2]))
	}
	for _, found := range ownID.FindAllStringSubmatch(source, -1) {
		f.IDs[found[1]] = schema.GroupVersionKind{}
	}
	if !strings.HasPrefix(path.Base(name), "_") {
		f.IDs[chart.IDs{}.Next(name)] = schema.GroupVersionKind{}
	}
	f.HasHooks = f.HasHooks || strings.Contains(source, chart.HookAnnotation)

	text := action.ReplaceAllString(silent.ReplaceAllString(source, ""), computed)
	f.scanKinds(text, source)
	if strings.Contains(text, "Role") || strings.HasPrefix(path.Base(name), "_") {
		f.Rules = append(f.Rules, rulesIn(text)...)
	}
}

func (f *Findings) scanKinds(text, source string) {
	headers := header.FindAllStringSubmatch(text, -1)
	for i, found := range headers {
		if found[1] == "kind" && kindName.MatchString(found[2]) {
			f.Kinds.Insert(placeKind(found[2], versionsNear(headers, i), source)...)
		}
	}
}

// versionsNear returns the apiVersions before a kind, of which branches may give several, or else those after it.
func versionsNear(headers [][]string, at int) (versions []string) {
	isKindFirst := headers[0][1] == "kind"
	for _, step := range []int{-1, 1} {
		if isKindFirst {
			step = -step
		}
		for i := at + step; i >= 0 && i < len(headers) && headers[i][1] != "kind"; i += step {
			versions = append(versions, headers[i][2])
		}
		if versions != nil {
			break
		}
	}
	return versions
}

// placeKind finds the group of a kind. Where an action gives that, the kind is one of Kubernetes' own, or the file
// names its group somewhere.
func placeKind(kind string, versions []string, source string) (kinds []schema.GroupVersionKind) {
	versions = slices.DeleteFunc(versions, func(version string) bool { return strings.Contains(version, computed) })
	if builtIn, isBuiltIn := builtInKinds()[kind]; isBuiltIn && len(versions) == 0 {
		return []schema.GroupVersionKind{builtIn}
	}
	if len(versions) == 0 {
		versions = apiVersion.FindAllString(source, 1)
	}
	for _, version := range versions {
		gvk := schema.FromAPIVersionAndKind(version, kind)
		isOwnGroup := clientgoscheme.Scheme.IsGroupRegistered(gvk.Group)
		// A file's text may hold other YAML, such as a kubeconfig.
		if gvk.Group != "extensions" && kind != "List" && (!isOwnGroup || clientgoscheme.Scheme.Recognizes(gvk)) {
			kinds = append(kinds, gvk)
		}
	}
	return kinds
}

var builtInKinds = sync.OnceValue(func() map[string]schema.GroupVersionKind {
	kinds := map[string]schema.GroupVersionKind{
		object.CRD.Kind: object.CRD.WithVersion("v1"),
		"APIService":    {Group: "apiregistration.k8s.io", Version: "v1", Kind: "APIService"},
	}
	byName := func(a, b schema.GroupVersionKind) int { return cmp.Compare(a.String(), b.String()) }
	for _, gvk := range slices.SortedFunc(maps.Keys(clientgoscheme.Scheme.AllKnownTypes()), byName) {
		if _, isKnown := kinds[gvk.Kind]; !isKnown && gvk.Group != "extensions" && gvk.Kind != "List" {
			kinds[gvk.Kind] = gvk
		}
	}
	return kinds
})

var (
	ruleKey  = regexp.MustCompile(`^\s*(- +)?(apiGroups|resources|verbs|resourceNames|nonResourceURLs): *(.*)`)
	listItem = regexp.MustCompile(`^\s*(- +[^\s]*:?[^\s:]|- +\S|["'].*|\[|\]|` + computed + `)\s*$`)
)

// rulesIn reads the rules in a text that is no YAML yet, since it has the lines of all branches.
func rulesIn(text string) (rules []rbacv1.PolicyRule) {
	var all []map[string][]string
	key := ""
	for line := range strings.Lines(text) {
		line, _, _ = strings.Cut(strings.TrimRight(line, " \r\n"), " #")
		switch found := ruleKey.FindStringSubmatch(line); {
		case found != nil && (found[1] != "" || all != nil):
			if found[1] != "" {
				all = append(all, map[string][]string{})
			}
			key = found[2]
			all[len(all)-1][key] = append(all[len(all)-1][key], wordsIn(found[3])...)
		case strings.TrimSpace(line) == "" || strings.HasPrefix(strings.TrimSpace(line), "#"):
		case key != "" && listItem.MatchString(line):
			item := strings.TrimPrefix(strings.TrimSpace(line), "- ")
			all[len(all)-1][key] = append(all[len(all)-1][key], wordsIn(item)...)
		default:
			// Whatever follows belongs to no rule until the next begins.
			key, all = "", append(all, map[string][]string{})
		}
	}

	isComputed := func(word string) bool { return strings.Contains(word, computed) }
	for _, fields := range all {
		literal := func(key string) []string { return slices.DeleteFunc(slices.Clone(fields[key]), isComputed) }
		rule := rbacv1.PolicyRule{
			APIGroups: literal("apiGroups"), Resources: literal("resources"), Verbs: literal("verbs"),
			NonResourceURLs: literal("nonResourceURLs"),
		}
		if !slices.ContainsFunc(fields["resourceNames"], isComputed) {
			rule.ResourceNames = fields["resourceNames"]
		}
		if len(rule.Verbs) > 0 {
			rules = append(rules, rule)
		}
	}
	return rules
}

// wordsIn splits a scalar, or a list in brackets.
func wordsIn(text string) (words []string) {
	for word := range strings.SplitSeq(strings.Trim(text, " []"), ",") {
		if word = strings.TrimSpace(word); word != "" {
			words = append(words, strings.Trim(word, `"'`))
		}
	}
	return words
}
