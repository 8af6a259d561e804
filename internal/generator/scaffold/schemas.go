package scaffold

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"k8s.io/apiextensions-apiserver/pkg/apihelpers"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/phaseline/phaseline/internal/generator/controllergen"
	"github.com/phaseline/phaseline/internal/generator/marker"
	"github.com/phaseline/phaseline/internal/kube/diagnostic"
	"github.com/phaseline/phaseline/internal/kube/object"
	"github.com/phaseline/phaseline/internal/template/fit"
)

// schemaOf returns the schema of a child's kind, or nil. A custom kind's CRD has to be in the project, or among the
// manifests.
func (r *run) schemaOf(kind schema.GroupVersionKind) *fit.Schema {
	if builtIn := fit.BuiltIn(kind); builtIn != nil {
		return builtIn
	}
	var crds []*apiextensionsv1.CustomResourceDefinition
	for _, w := range r.workloads {
		if w.GroupKind() == kind.GroupKind() {
			return nil // Its schema is being made.
		}
		for _, found := range w.crds(marker.AsWritten) {
			if crd := new(apiextensionsv1.CustomResourceDefinition); object.Into(found, crd) == nil {
				crds = append(crds, crd)
			}
		}
	}
	for _, other := range r.installed {
		crds = append(crds, other.crd)
	}
	for _, crd := range append(crds, r.handWritten.crds...) {
		validation, _ := apihelpers.GetSchemaForVersion(crd, kind.Version)
		if crd.Spec.Group == kind.Group && crd.Spec.Names.Kind == kind.Kind && validation != nil {
			known, _ := fit.FromCRD(validation.OpenAPIV3Schema) // It came out of a JSON decoder.
			return known
		}
	}
	return nil
}

// schemaAt returns nil for a place that the schema leaves open or lacks.
func schemaAt(s *fit.Schema, path []string) *fit.Schema {
	for _, step := range path {
		if step == marker.AnyItem {
			s, _ = s.Item()
		} else {
			s, _ = s.Field(step)
		}
	}
	return s
}

// resolveAuto gives each field of the type auto the schema of its places.
func (r *run) resolveAuto(w *workload) {
	for _, document := range w.documents() {
		for _, use := range document.Uses() {
			m := use.Mark
			if m == nil || m.Type != marker.Auto {
				continue
			}
			f := w.owner(m.OfCollection).fields.Named(m.Name)
			if f == nil || f.Type != marker.Auto {
				continue
			}
			place := schemaAt(r.schemaOf(document.Kind), use.Path)
			if place == nil {
				r.problems.Errorf(m.Position, "%s has type auto, but no schema is known for %s of %s; "+
					"check the spelling, or use another type", m, strings.Join(use.Path, "."), document.Kind.Kind)
				continue
			}
			r.takeSchema(f, m, place)
		}
	}
}

func (r *run) takeSchema(f *marker.Field, m *marker.Mark, place *fit.Schema) {
	found := propsOf(place, 0)
	if f.Schema != nil && string(toJSON(found).Raw) != string(toJSON(f.Schema).Raw) {
		r.problems.Errorf(m.Position, "%s has type auto, and stands in a place of another type at %s", m, f.Position)
	}
	f.Schema, f.Default = &found, withQuantitiesAsText(f.Default, place)
}

const (
	// maxSchemaDepth ends a type that holds itself. describedDepth keeps a pod's template from filling the CRD.
	maxSchemaDepth = 16
	describedDepth = 2

	quantityPattern = `^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\+|-)?[0-9]{1,2}))?$`
)

// propsOf writes a schema as a CRD has it.
func propsOf(s *fit.Schema, depth int) (p props) {
	switch {
	case s == nil || depth > maxSchemaDepth || s.Type == "" && !s.IntOrString:
		return props{XPreserveUnknownFields: new(true)}
	case s.IntOrString || s.IsQuantity():
		p = props{XIntOrString: true, AnyOf: []props{{Type: "integer"}, {Type: "string"}}, Pattern: s.Pattern}
		if s.IsQuantity() {
			p.Pattern = quantityPattern
		}
		controllergen.Bound(&p)
		return p
	}
	p = props{Type: s.Type, Format: s.Format, Pattern: s.Pattern, Required: s.Required}
	if s.KeepsUnknown {
		p.XPreserveUnknownFields = new(true)
	}
	for _, value := range s.Enum {
		p.Enum = append(p.Enum, *toJSON(value))
	}
	if s.Type == "array" {
		p.Items = &apiextensionsv1.JSONSchemaPropsOrArray{Schema: new(propsOf(s.Items, depth))}
	}
	if s.Values != nil {
		values := propsOf(s.Values, depth)
		p.AdditionalProperties = &apiextensionsv1.JSONSchemaPropsOrBool{Allows: true, Schema: &values}
	}
	for name, field := range s.Properties {
		inner := propsOf(field, depth+1)
		if depth < describedDepth {
			inner.Description = s.Docs[name]
		}
		if p.Properties == nil {
			p.Properties = map[string]props{}
		}
		p.Properties[name] = inner
	}
	return p
}

// withQuantitiesAsText quotes a fraction such as cpu: 0.5, which a manifest may have and a CRD cannot.
func withQuantitiesAsText(value any, s *fit.Schema) any {
	switch value := value.(type) {
	case float64:
		if s.IsQuantity() {
			return strconv.FormatFloat(value, 'f', -1, 64)
		}
	case []any:
		items := slices.Clone(value)
		for i, item := range value {
			items[i] = withQuantitiesAsText(item, schemaAt(s, []string{marker.AnyItem}))
		}
		return items
	case map[string]any:
		fields := maps.Clone(value)
		for name, field := range value {
			fields[name] = withQuantitiesAsText(field, schemaAt(s, []string{name}))
		}
		return fields
	}
	return value
}

// declaredMarks stand for the entries of spec.fields, so that those follow the rules of any other field.
func (r *run) declaredMarks(w *workload, marks []*marker.Mark) (more []*marker.Mark) {
	for _, entry := range w.declared {
		name, schema := entry.value.name, entry.value.schema
		if at := slices.IndexFunc(marks, func(m *marker.Mark) bool { return m.Name == name }); at >= 0 {
			r.problems.Errorf(entry.at, "field %s is declared by the marker at %s; drop one, "+
				"or read it there with +phaseline:value=`self.spec.%[1]s`", name, marks[at].Position)
			continue
		}
		m := &marker.Mark{Name: name, Type: typeOfSchema(schema), Schema: &schema}
		m.Position = entry.at
		if schema.Default != nil {
			m.Default = fromJSON(schema.Default)
		}
		m.Optional, m.Description.Text = m.Default == nil, schema.Description
		if err := marker.CheckName(name); err != nil {
			r.problems.Errorf(entry.at, "%v", err)
		} else if r.problems.Passes(func() { checkTyped(entry.at, name, schema, r.problems) }) {
			more = append(more, m)
		}
	}
	return more
}

func typeOfSchema(schema props) marker.Type {
	scalars := map[string]marker.Type{
		"string": marker.String, "integer": marker.Int, "number": marker.Float, "boolean": marker.Bool,
	}
	return cmp.Or(scalars[schema.Type], marker.Any)
}

// checkTyped finds a misspelt type, which would otherwise be blamed on the expressions that read the field.
func checkTyped(at diagnostic.Position, name string, schema props, problems *diagnostic.List) {
	types := []string{"array", "boolean", "integer", "number", "object", "string"}
	if schema.Type != "" && !slices.Contains(types, schema.Type) {
		problems.Errorf(at, "field %s has the unknown type %q; %s", name, schema.Type,
			diagnostic.Suggest(schema.Type, types))
	}
}
