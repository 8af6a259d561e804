// Package valueschema makes the schema of a CRD's spec out of a chart's values.
//
// It refuses only what the chart could not have meant, since Helm would take anything. It has no defaults, so that none
// is stored, and every field takes null, which removes a default.
package valueschema

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	helm "helm.sh/helm/v4/pkg/chart/v2"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"

	"github.com/phaseline/phaseline/internal/chart"
	"github.com/phaseline/phaseline/internal/kube/object"
)

type props = apiextensionsv1.JSONSchemaProps

const (
	// maxDepth ends a schema that refers to itself. What lies deeper is open.
	maxDepth = 12
	// maxShownDefault and maxDescription keep a CRD small.
	maxShownDefault = 80
	maxDescription  = 600
)

// source is all that a chart says of one value.
type source struct {
	name  string
	depth int
	// value is the default, and own what the platform team has set.
	value, own any
	// declared are the parts of values.schema.json files, and comments those of values.yaml files. The outermost
	// chart's come first.
	declared []declaration
	comments []*comment
	// subcharts are those whose values lie directly within this one.
	subcharts           []*helm.Chart
	isChart, isQuantity bool
	// room is how many more schemas may be made. References can multiply them.
	room *int
}

// Of returns the schema of a chart's values, given the platform team's own.
func Of(c *chart.Chart, own map[string]any) (apiextensionsv1.JSONSchemaProps, error) {
	root, values, err := c.Whole(own)
	if err != nil {
		return props{}, err
	}
	room := 200_000
	spec := source{value: values, own: own, room: &room}.withChart(root).schema()
	spec.Nullable = false
	return spec, nil
}

func (s source) withChart(part *helm.Chart) source {
	s.declared = append(s.declared, declarationOf(part.Schema)...)
	s.comments = append(s.comments, commentsOf(part))
	s.subcharts, s.isChart = part.Dependencies(), true
	return s
}

func (s source) field(name string) source {
	fields, _ := s.value.(map[string]any)
	inner := source{name: name, depth: s.depth + 1, value: fields[name], own: object.At(s.own, name), room: s.room}
	inner.isQuantity = s.name == "limits" || s.name == "requests"
	for _, d := range s.declared {
		inner.declared = append(inner.declared, d.field(name)...)
	}
	for _, c := range s.comments {
		if c.fields[name] != nil {
			inner.comments = append(inner.comments, c.fields[name])
		}
	}
	if at := slices.IndexFunc(s.subcharts, func(sub *helm.Chart) bool { return sub.Name() == name }); at >= 0 {
		return inner.withChart(s.subcharts[at])
	}
	return inner
}

// within returns the source of a list's items or of a map's other values, which only a schema describes.
func (s source) within(keyword string) source {
	inner := source{depth: s.depth + 1, room: s.room}
	for _, d := range s.declared {
		inner.declared = append(inner.declared, d.at(keyword)...)
	}
	return inner
}

func (s source) schema() props {
	*s.room--
	p := props{Nullable: true}
	switch types := s.types(); {
	case s.depth > maxDepth || *s.room < 0 || len(types) == 0:
		p.XPreserveUnknownFields = new(true)
	case slices.Equal(types, intOrString):
		p.XIntOrString = true
	case len(types) > 1:
		p.XPreserveUnknownFields = new(true)
	case types[0] == "object":
		p.Type = "object"
		s.addFields(&p)
	case types[0] == "array":
		p.Type, p.Items = "array", &apiextensionsv1.JSONSchemaPropsOrArray{Schema: new(s.within("items").schema())}
	default:
		p.Type = types[0]
	}
	for _, d := range s.declared {
		d.constrain(&p)
	}
	return p
}

func (s source) addFields(p *props) {
	fields, _ := s.value.(map[string]any)
	names, isClosed := slices.Collect(maps.Keys(fields)), false
	for _, d := range s.declared {
		names = append(names, d.fieldNames()...)
		isClosed = isClosed || d.isClosed()
	}
	// Helm leaves out the defaults that are null.
	for _, c := range s.comments {
		names = slices.AppendSeq(names, maps.Keys(c.fields))
	}
	if others := s.within("additionalProperties"); len(names) == 0 && len(others.types()) > 0 {
		p.AdditionalProperties = &apiextensionsv1.JSONSchemaPropsOrBool{Allows: true, Schema: new(others.schema())}
		return
	}
	if !isClosed {
		p.XPreserveUnknownFields = new(true)
	}
	p.Properties = map[string]props{}
	slices.Sort(names)
	for _, name := range slices.Compact(names) {
		inner := s.field(name)
		field := inner.schema()
		// Helm copies the globals into each subchart, where nobody sets them.
		if name == "global" && s.depth > 0 && s.isChart {
			field = props{Type: "object", Nullable: true, XPreserveUnknownFields: new(true)}
		}
		field.Description = inner.description()
		p.Properties[name] = field
	}
}

var (
	intOrString = []string{"integer", "string"}

	// The names of values that take more than their default shows.
	sized      = regexp.MustCompile(`(?i)(available|surge|port|size|timeout|interval|period|retention)$`)
	onlyInt    = regexp.MustCompile(`(?i)(^port|containerport|hostport|nodeport)$`)
	fractional = regexp.MustCompile(`(?i)(ratio|rate|factor|fraction|percent(age)?|probability|qps|multiplier)$`)
	quantity   = regexp.MustCompile(`(?i)^(cpu|memory)$`)
	digits     = regexp.MustCompile(`^\d+%?$`)
)

// types returns the sorted types that the value takes, or none for any.
func (s source) types() []string {
	for _, d := range s.declared {
		if types, isSaid := d.types(); isSaid {
			return types
		}
	}
	_, isFlag := s.value.(bool)
	if (s.isQuantity || quantity.MatchString(s.name)) && !isFlag && !isCollection(s.value) {
		return nil
	}
	switch value := s.value.(type) {
	case bool:
		return []string{"boolean"}
	case []any:
		return []string{"array"}
	case map[string]any:
		return []string{"object"}
	case string:
		// An empty string is how many charts say that a port or a count is not set.
		if value == "" || digits.MatchString(value) || sized.MatchString(s.name) {
			return intOrString
		}
		return []string{"string"}
	case float64:
		return s.typesOfNumber(value)
	}
	return nil
}

func (s source) typesOfNumber(value float64) []string {
	isFloat := slices.ContainsFunc(s.comments, func(c *comment) bool { return c.isFloat })
	switch {
	case isFloat || value != float64(int64(value)) || fractional.MatchString(s.name):
		return []string{"number"}
	case sized.MatchString(s.name) && !onlyInt.MatchString(s.name):
		return intOrString
	}
	return []string{"integer"}
}

func isCollection(value any) bool {
	switch value.(type) {
	case []any, map[string]any:
		return true
	}
	return false
}

func (s source) description() string {
	text := ""
	for _, d := range s.declared {
		text = cmp.Or(text, d.description())
	}
	for _, c := range s.comments {
		text = cmp.Or(text, c.text)
	}
	text = fmt.Sprintf("%.*s", maxDescription, cmp.Or(strings.TrimSpace(text), "A value of the chart."))
	shown, _ := json.Marshal(s.value) // It came out of a JSON decoder.
	// The platform team's text may be a password, and everybody may read a CRD.
	_, isOwnText := s.own.(string)
	if s.value == nil || s.value == "" || isCollection(s.value) || len(shown) > maxShownDefault || isOwnText {
		return text
	}
	return "(Default: " + string(shown) + ")\n\n" + text
}
