package scaffold

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/client-go/util/jsonpath"

	"github.com/phaseline/phaseline/internal/kube/diagnostic"
)

type crdVersion = apiextensionsv1.CustomResourceDefinitionVersion

// addColumns puts the config's columns before Age, which kubectl's users expect last.
func (r *run) addColumns(w *workload, version *crdVersion) {
	for _, entry := range w.columns {
		column, columns := entry.value, version.AdditionalPrinterColumns
		if slices.ContainsFunc(columns, func(c apiextensionsv1.CustomResourceColumnDefinition) bool {
			return strings.EqualFold(c.Name, column.Name)
		}) {
			r.problems.Errorf(entry.at, "there is a column %s already; each kind has Ready, Phase, Reason and Age",
				column.Name)
		}
		if err := jsonpath.New("").Parse("{" + column.JSONPath + "}"); err != nil {
			r.problems.Errorf(entry.at, "jsonPath %s is invalid: %v", column.JSONPath, err)
		}
		shown := r.fieldAt(version, word{column.JSONPath, entry.at})
		if slices.Contains([]string{"integer", "number", "boolean"}, shown.Type) {
			column.Type = cmp.Or(column.Type, shown.Type)
		}
		column.Type = cmp.Or(column.Type, "string")
		version.AdditionalPrinterColumns = slices.Insert(columns, len(columns)-1, column)
	}
}

func (r *run) addScale(w *workload, version *crdVersion) {
	if w.scale == nil {
		return
	}
	check := func(path word, prefix, wanted string) {
		if !strings.HasPrefix(path.text, prefix) {
			r.problems.Errorf(path.at, "%s must start with %s", path.text, prefix)
		} else if found := r.fieldAt(version, path).Type; found != "" && found != wanted {
			r.problems.Errorf(path.at, "%s has the type %s, where scale needs %s", path.text, found, wanted)
		}
	}
	check(w.scale.spec, ".spec.", "integer")
	check(w.scale.status, ".status.", "integer")
	version.Subresources.Scale = &apiextensionsv1.CustomResourceSubresourceScale{
		SpecReplicasPath: w.scale.spec.text, StatusReplicasPath: w.scale.status.text,
	}
	if w.scale.selector.text != "" {
		check(w.scale.selector, ".s", "string")
		version.Subresources.Scale.LabelSelectorPath = &w.scale.selector.text
	}
}

// leadingFields matches a JSONPath up to its first index or filter.
var leadingFields = regexp.MustCompile(`^(\.[\w-]+)*`)

// fieldAt reports a JSONPath that leads nowhere. The schema is empty unless the path is only fields.
func (r *run) fieldAt(version *crdVersion, path word) props {
	leading := leadingFields.FindString(path.text)
	if leading == "" {
		r.problems.Errorf(path.at, "%s must start with a dot and a field, as in .status.host", path.text)
		return props{}
	}
	place := *version.Schema.OpenAPIV3Schema
	for name := range strings.SplitSeq(leading[1:], ".") {
		inner, isDeclared := place.Properties[name]
		isOpen := place.XPreserveUnknownFields != nil || place.AdditionalProperties != nil
		if !isDeclared && !isOpen && !strings.HasPrefix(leading, ".metadata.") {
			advice := "there are none there"
			if len(place.Properties) > 0 {
				advice = diagnostic.Suggest(name, slices.Sorted(maps.Keys(place.Properties)))
			}
			r.problems.Errorf(path.at, "%s has the unknown field %q; %s", path.text, name, advice)
		}
		if !isDeclared {
			return props{}
		}
		place = inner
	}
	if leading != path.text {
		return props{}
	}
	return place
}
