package valueschema

import (
	"cmp"
	"encoding/json"
	"maps"
	"regexp"
	"slices"
	"strings"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"

	"github.com/phaseline/phaseline/internal/kube/object"
)

// A CRD's schema cannot say all that a JSON schema can. The rest is checked at each render, on the merged values.

// declaration is one schema in a values.schema.json.
type declaration struct{ node, document map[string]any }

// maxReferences ends references that lead to each other.
const maxReferences = 8

func declarationOf(text []byte) []declaration {
	var document map[string]any
	_ = json.Unmarshal(text, &document) // The chart has loaded, so it is valid or absent.
	return expand(document, document, 0)
}

// expand returns a schema with all that it refers to and is made of.
func expand(node any, document map[string]any, references int) (all []declaration) {
	fields, isSchema := node.(map[string]any)
	if !isSchema || references > maxReferences {
		return nil
	}
	all = append(all, declaration{fields, document})
	if pointer, isLocal := strings.CutPrefix(object.Field[string](fields, "$ref"), "#"); isLocal {
		path := strings.Split(pointer, "/")[1:]
		for i, step := range path {
			path[i] = strings.NewReplacer("~1", "/", "~0", "~").Replace(step)
		}
		all = append(all, expand(object.At(document, path...), document, references+1)...)
	}
	for _, part := range object.Field[[]any](fields, "allOf") {
		all = append(all, expand(part, document, references+1)...)
	}
	return all
}

func (d declaration) at(path ...string) []declaration {
	return expand(object.At(d.node, path...), d.document, 0)
}

func (d declaration) field(name string) []declaration { return d.at("properties", name) }

func (d declaration) fieldNames() []string {
	return slices.Collect(maps.Keys(object.Field[map[string]any](d.node, "properties")))
}

func (d declaration) isClosed() bool {
	return d.node["additionalProperties"] == false && d.node["patternProperties"] == nil
}

func (d declaration) description() string { return object.Field[string](d.node, "description") }

// types returns none, and true, for a schema that takes several shapes.
func (d declaration) types() (types []string, isSaid bool) {
	switch written := d.node["type"].(type) {
	case string:
		types = []string{written}
	case []any:
		for _, name := range written {
			types = append(types, object.Field[string](name))
		}
	default:
		if d.node["enum"] != nil && d.isEnumOfText() {
			return []string{"string"}, true
		}
		reference := object.Field[string](d.node, "$ref")
		leadsOutside := reference != "" && !strings.HasPrefix(reference, "#")
		return nil, d.node["oneOf"] != nil || d.node["anyOf"] != nil || d.node["enum"] != nil || leadsOutside
	}
	types = slices.DeleteFunc(types, func(name string) bool {
		return name == "null" || name == "integer" && slices.Contains(object.Field[[]any](d.node, "type"), "number")
	})
	slices.Sort(types)
	return types, true
}

func (d declaration) isEnumOfText() bool {
	return !slices.ContainsFunc(object.Field[[]any](d.node, "enum"), func(value any) bool {
		_, isText := value.(string)
		return !isText
	})
}

// constrain adds the rules that hold for a value by itself. Those of a map hold only together with its defaults.
func (d declaration) constrain(p *props) {
	number := func(keyword string) *float64 {
		if n, isNumber := d.node[keyword].(float64); isNumber {
			return &n
		}
		return nil
	}
	count := func(keyword string) *int64 {
		if n := number(keyword); n != nil {
			return new(int64(*n))
		}
		return nil
	}
	switch p.Type {
	case "integer", "number":
		p.Minimum, p.Maximum = cmp.Or(p.Minimum, number("minimum")), cmp.Or(p.Maximum, number("maximum"))
	case "string":
		p.MinLength, p.MaxLength = cmp.Or(p.MinLength, count("minLength")), cmp.Or(p.MaxLength, count("maxLength"))
		if pattern := object.Field[string](d.node, "pattern"); p.Pattern == "" && isPattern(pattern) {
			p.Pattern = pattern
		}
	case "array":
		p.MinItems, p.MaxItems = cmp.Or(p.MinItems, count("minItems")), cmp.Or(p.MaxItems, count("maxItems"))
		return
	default:
		return
	}
	if p.Enum == nil {
		for _, value := range object.Field[[]any](d.node, "enum") {
			if raw, _ := json.Marshal(value); value != nil { // It came out of a JSON decoder.
				p.Enum = append(p.Enum, apiextensionsv1.JSON{Raw: raw})
			}
		}
	}
}

func isPattern(text string) bool {
	_, err := regexp.Compile(text)
	return err == nil
}
