package chart

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/santhosh-tekuri/jsonschema/v6"
	helm "helm.sh/helm/v4/pkg/chart/v2"
)

// Helm's own validation compiles each schema again for every render, and fetches what that refers to.

// anyValue stands for every schema outside the chart.
type anyValue struct{}

func (anyValue) Load(string) (any, error) { return true, nil }

func compileSchema(text []byte) (*jsonschema.Schema, error) {
	const name = "file:///values.schema.json"
	document, err := jsonschema.UnmarshalJSON(bytes.NewReader(text))
	if err != nil {
		return nil, err
	}
	dropOutsideReferences(document)
	compiler := jsonschema.NewCompiler()
	compiler.UseLoader(anyValue{})
	if err := compiler.AddResource(name, document); err != nil {
		return nil, err
	}
	return compiler.Compile(name)
}

// dropOutsideReferences removes those into a part of another document, which anyValue would not have.
func dropOutsideReferences(node any) {
	switch node := node.(type) {
	case []any:
		for _, item := range node {
			dropOutsideReferences(item)
		}
	case map[string]any:
		if target, _ := node["$ref"].(string); strings.Index(target, "#") > 0 {
			delete(node, "$ref")
		}
		for _, field := range node {
			dropOutsideReferences(field)
		}
	}
}

// validate holds the values of a resolved chart and of its subcharts to their schemas.
func (c *Chart) validate(part *helm.Chart, values map[string]any, path string) error {
	if schema := c.schemas[string(part.Schema)]; schema != nil {
		if invalid, isInvalid := errors.AsType[*jsonschema.ValidationError](schema.Validate(values)); isInvalid {
			faults := faultsOf(invalid, path)
			slices.Sort(faults)
			return fmt.Errorf("the chart's schema refuses the values: %s", strings.Join(slices.Compact(faults), "; "))
		}
	}
	for _, sub := range part.Dependencies() {
		if own, hasValues := values[sub.Name()].(map[string]any); hasValues {
			if err := c.validate(sub, own, path+"."+sub.Name()); err != nil {
				return err
			}
		}
	}
	return nil
}

func faultsOf(invalid *jsonschema.ValidationError, path string) (faults []string) {
	for _, cause := range invalid.Causes {
		faults = append(faults, faultsOf(cause, path)...)
	}
	if len(invalid.Causes) == 0 {
		place := strings.Join(append([]string{path}, invalid.InstanceLocation...), ".")
		faults = append(faults, place+": "+invalid.BasicOutput().Error.String())
	}
	return faults
}
