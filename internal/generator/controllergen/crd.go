package controllergen

import (
	"cmp"
	"math"
	"regexp"
	"slices"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"sigs.k8s.io/yaml"

	"github.com/phaseline/phaseline/internal/cli/crdinstall"
	"github.com/phaseline/phaseline/internal/kube/object"
)

type props = apiextensionsv1.JSONSchemaProps

// Finish marks a CRD to be kept on uninstall, gives its objects a first status, and completes its descriptions.
func Finish(crd *apiextensionsv1.CustomResourceDefinition) {
	crdinstall.MarkKept(crd)
	for _, version := range crd.Spec.Versions {
		defaultStatus(version.Schema.OpenAPIV3Schema)
		Walk(version.Schema.OpenAPIV3Schema, describeKind)
	}
}

// kindFields has the fields of metav1.GroupVersionKind, which have no comments that kubectl explain could show.
var kindFields = map[string]string{
	"group":   "Group is the API group, which is empty for the core group.",
	"version": "Version is the version of that group.",
	"kind":    "Kind is the name of the kind.",
}

func describeKind(schema *props, path []string) {
	if len(path) == 0 || path[0] != "status" {
		return
	}
	for name := range kindFields {
		if _, has := schema.Properties[name]; !has {
			return
		}
	}
	for name, description := range kindFields {
		field := schema.Properties[name]
		field.Description = cmp.Or(field.Description, description)
		schema.Properties[name] = field
	}
}

// defaultStatus has a new object show that it is yet to be observed. kstatus takes one without a status for ready.
// The default is not on the field itself, where it would also stand in what an operator without that field writes.
func defaultStatus(root *props) {
	status := root.Properties["status"]
	if status.Properties["observedGeneration"].Type == "integer" {
		status.Default = &apiextensionsv1.JSON{Raw: []byte(`{"observedGeneration":-1}`)}
		root.Properties["status"] = status
	}
}

// exponent matches that part of a quantity's pattern. Parsing 1e-999999999 would keep a worker busy for good.
var exponent = regexp.MustCompile(`\(\[eE\].*\)\)\?\$$`)

// Bound has a field refuse the numbers that its Go type could not read.
func Bound(field *props) {
	field.Pattern = exponent.ReplaceAllLiteralString(field.Pattern, `([eE](\+|-)?[0-9]{1,2}))?$`)
	// A larger number would wrap around, or make the object unreadable. Only a quantity has a pattern.
	if field.Format == "int32" || field.XIntOrString && field.Pattern == "" {
		field.Minimum = cmp.Or(field.Minimum, new(float64(math.MinInt32)))
		field.Maximum = cmp.Or(field.Maximum, new(float64(math.MaxInt32)))
	}
}

// Walk lets visit change a schema, and then each one beneath it. A path has the names of the fields.
func Walk(schema *props, visit func(field *props, path []string)) { walk(schema, nil, visit) }

func walk(schema *props, path []string, visit func(*props, []string)) {
	visit(schema, path)
	for name, property := range schema.Properties {
		walk(&property, append(slices.Clip(path), name), visit)
		schema.Properties[name] = property
	}
	if schema.Items != nil {
		walk(schema.Items.Schema, path, visit)
	}
	if schema.AdditionalProperties != nil && schema.AdditionalProperties.Schema != nil {
		walk(schema.AdditionalProperties.Schema, path, visit)
	}
}

// Print returns a CRD as a YAML document.
func Print(crd *apiextensionsv1.CustomResourceDefinition) ([]byte, error) {
	// The library's own type would print an empty status.
	text, err := yaml.Marshal(map[string]any{
		"apiVersion": apiextensionsv1.SchemeGroupVersion.String(), "kind": object.CRD.Kind,
		"metadata": crd.ObjectMeta, "spec": crd.Spec,
	})
	return append([]byte("---\n"), text...), err
}
