package valueschema

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/phaseline/phaseline/internal/chart/charttest"
)

func schemaAt(tb testing.TB, files map[string]string, path string) props {
	tb.Helper()
	found, err := Of(charttest.Load(tb, files), charttest.Values(tb, "own: hunter2"))
	if err != nil {
		tb.Fatal(err)
	}
	for name := range strings.SplitSeq(path, ".") {
		found = found.Properties[name]
	}
	return found
}

func shapeOf(p props) string {
	switch {
	case p.XIntOrString:
		return "int-or-string"
	case p.AdditionalProperties != nil:
		return "map of " + shapeOf(*p.AdditionalProperties.Schema)
	case p.Items != nil:
		return "list of " + shapeOf(*p.Items.Schema)
	case p.XPreserveUnknownFields != nil && p.Type == "":
		return "any"
	case p.XPreserveUnknownFields != nil:
		return p.Type + ", open"
	}
	return p.Type
}

func TestTypesFromValues(t *testing.T) {
	for line, want := range map[string]string{
		"replicas: 1": "integer", "weight: 1.0": "number", "sampleRate: 1": "number", "enabled: yes": "boolean",
		"name: a": "string", `nodePort: ""`: "int-or-string", "maxSurge: 1": "int-or-string", "port: 80": "integer",
		"targetPort: http": "int-or-string", "cpu: 1": "any", "memory: true": "boolean", "absent:": "any",
		"labels: {}": "object, open", "labels: {a: b}": "object, open", "args: [a]": "list of any",
	} {
		name, _, _ := strings.Cut(line, ":")
		got := schemaAt(t, map[string]string{"values.yaml": line}, name)
		if shapeOf(got) != want || !got.Nullable || got.Default != nil {
			t.Errorf("%s: got %s, want %s, with null and no default", line, shapeOf(got), want)
		}
	}
}

func TestTypesFromASchema(t *testing.T) {
	for declared, want := range map[string]string{
		`{"type": "number"}`:                                                         "number",
		`{"type": ["integer", "string", "null"]}`:                                    "int-or-string",
		`{"type": ["object", "string"]}`:                                             "any",
		`{"oneOf": [{"type": "string"}, {}]}`:                                        "any",
		`{"description": "Only the default tells"}`:                                  "integer",
		`{"$ref": "#/$defs/a~1b"}`:                                                   "boolean",
		`{"allOf": [{"$ref": "#/$defs/a~1b"}]}`:                                      "boolean",
		`{"$ref": "https://schemas.invalid/a"}`:                                      "any",
		`{"type": "array", "items": {"type": "string"}}`:                             "list of string",
		`{"type": "object", "additionalProperties": {"type": "string"}}`:             "map of string",
		`{"type": "object", "additionalProperties": false, "properties": {"a": {}}}`: "object",
		`{"type": "object", "properties": {"a": {"$ref": "#/properties/value"}}}`:    "object, open",
	} {
		schema := `{"properties": {"value": ` + declared + `}, "$defs": {"a/b": {"type": "boolean"}}}`
		got := schemaAt(t, map[string]string{"values.yaml": "value: 1", "values.schema.json": schema}, "value")
		if shapeOf(got) != want {
			t.Errorf("%s: got %s, want %s", declared, shapeOf(got), want)
		}
	}
}

func TestASubchartHasItsAliasAndItsRules(t *testing.T) {
	got := schemaAt(t, map[string]string{
		"Chart.yaml": `{apiVersion: v2, name: app, version: 1.0.0,
			dependencies: [{name: db, version: 1.0.0, alias: store, condition: store.enabled}]}`,
		"values.yaml":                  "store: {enabled: false}",
		"charts/db/Chart.yaml":         "{apiVersion: v2, name: db, version: 1.0.0}",
		"charts/db/values.yaml":        "# The mode.\nmode: a",
		"charts/db/values.schema.json": `{"properties": {"mode": {"enum": ["a", "b"], "pattern": "^.$"}}}`,
	}, "store.mode")
	const want = `{"description":"(Default: \"a\")\n\nThe mode.","type":"string",` +
		`"pattern":"^.$","enum":["a","b"],"nullable":true}`
	if encoded, _ := json.Marshal(got); string(encoded) != want {
		t.Errorf("got %s", encoded)
	}
}

func TestDescriptions(t *testing.T) {
	for values, want := range map[string]string{
		"# One\r\n# and two.\r\na:\r\n": "One and two.",
		"a: # Beside it.\n":             "Beside it.",
		"b: 1\n# c: off\n# -- (int) For helm-docs.\n# @default -- 1\na:": "For helm-docs.",
		"## @param a [object] For Bitnami.\n## @param b Other.\n##\na:":  "For Bitnami.",
		"b: 1\n\n# A heading\n\n# The value.\n# a: example\na:":          "The value.",
		"\ufeffa:": "A value of the chart.",
	} {
		if got := schemaAt(t, map[string]string{"values.yaml": values}, "a").Description; got != want {
			t.Errorf("%q: got %q, want %q", values, got, want)
		}
	}
	if got := schemaAt(t, nil, "own").Description; strings.Contains(got, "hunter2") {
		t.Errorf("the CRD shows the platform team's value: %s", got)
	}
}
