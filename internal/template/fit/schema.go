// Package fit gives templated values, which are all strings, the types that a kind's schema asks for.
package fit

import (
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"k8s.io/utils/lru"
)

// Schema is the part of an OpenAPI schema that fitting needs. Nil takes anything. It is shared and read-only.
type Schema struct {
	Type       string             `json:"type"`
	Format     string             `json:"format"`
	Properties map[string]*Schema `json:"properties"`
	Values     *Schema            `json:"additionalProperties"`
	Items      *Schema            `json:"items"`
	Required   []string           `json:"required"`
	Enum       []any              `json:"enum"`
	Pattern    string             `json:"pattern"`
	Default    any                `json:"default"`

	IntOrString  bool     `json:"x-kubernetes-int-or-string"`
	KeepsUnknown bool     `json:"x-kubernetes-preserve-unknown-fields"`
	IsResource   bool     `json:"x-kubernetes-embedded-resource"`
	ListKeys     []string `json:"x-kubernetes-list-map-keys"`

	// Docs describes the fields of a compiled-in type, by name.
	Docs map[string]string `json:"-"`

	// Only the API server's documents have these.
	Ref   string                                  `json:"$ref"`
	AllOf []*Schema                               `json:"allOf"`
	Kinds []struct{ Group, Version, Kind string } `json:"x-kubernetes-group-version-kind"`
}

const (
	typeObject  = "object"
	typeArray   = "array"
	typeString  = "string"
	typeInteger = "integer"
	typeNumber  = "number"
	typeBoolean = "boolean"

	formatByte = "byte"
	// formatQuantity is our own, for a string that may be written as a number.
	formatQuantity = "quantity"
)

// UnmarshalJSON also takes true and false, which additionalProperties may be.
func (s *Schema) UnmarshalJSON(data []byte) error {
	if data[0] != '{' {
		return nil
	}
	type plain Schema
	return json.Unmarshal(data, (*plain)(s))
}

// Field returns a field's schema, and whether the object can hold it.
func (s *Schema) Field(name string) (*Schema, bool) {
	switch {
	case s == nil:
		return nil, true
	case s.IsResource && name == "metadata":
		return objectMeta(), true
	case s.IsResource && (name == "apiVersion" || name == "kind"):
		return nil, true
	case s.Properties[name] != nil:
		return s.Properties[name], true
	}
	return s.Values, s.Values != nil || s.KeepsUnknown || s.Type == ""
}

// HasPath reports whether the schema allows a nested field.
func (s *Schema) HasPath(keys ...string) bool {
	for _, key := range keys {
		field, declared := s.Field(key)
		if !declared || s != nil && s.IntOrString {
			return false
		}
		s = field
	}
	return true
}

// Allows reports whether a field can hold the text.
func (s *Schema) Allows(text string) bool {
	if s == nil {
		return true
	}
	isListed := len(s.Enum) == 0 || slices.Contains(s.Enum, any(text))
	return isListed && (s.Type == typeString || s.Type == "") && matches(s.Pattern, text)
}

// patterns has those that were compiled last, or nil for one that does not compile.
var patterns = lru.New(64)

func matches(pattern, text string) bool {
	if pattern == "" {
		return true
	}
	known, isKnown := patterns.Get(pattern)
	compiled, _ := known.(*regexp.Regexp)
	if !isKnown {
		compiled, _ = regexp.Compile(pattern)
		patterns.Add(pattern, compiled)
	}
	return compiled != nil && compiled.MatchString(text)
}

// IsText reports whether a field can hold nothing but a string.
func (s *Schema) IsText() bool {
	return s != nil && s.Type == typeString && !s.IntOrString && s.Format != formatQuantity
}

// IsQuantity reports whether a field of a built-in kind holds a quantity, such as 1Gi.
func (s *Schema) IsQuantity() bool { return s != nil && s.Format == formatQuantity }

// IsScalar reports whether a field has a scalar type.
func (s *Schema) IsScalar() bool {
	return s != nil && (s.IntOrString || !slices.Contains([]string{"", typeObject, typeArray}, s.Type))
}

// Item returns the schema of a list's items, and whether the schema allows a list.
func (s *Schema) Item() (*Schema, bool) {
	if s == nil {
		return nil, true
	}
	return s.Items, s.Type == typeArray || s.Type == ""
}

// IsSatisfiedBy reports whether an object has all required fields.
func (s *Schema) IsSatisfiedBy(fields map[string]any) bool {
	return s == nil || !slices.ContainsFunc(s.Required, func(name string) bool { return fields[name] == nil })
}

// FromCRD reads the openAPIV3Schema of one version of a CRD.
func FromCRD(openAPIV3Schema any) (*Schema, error) {
	s := &Schema{}
	data, err := json.Marshal(openAPIV3Schema)
	if err == nil {
		err = json.Unmarshal(data, s)
	}
	s.IsResource = true
	return s, err
}

// FromOpenAPI returns the kinds in the API server's document for a group and version.
func FromOpenAPI(data []byte, group, version string) (map[string]*Schema, error) {
	var document struct {
		Components struct{ Schemas map[string]*Schema }
	}
	if err := json.Unmarshal(data, &document); err != nil {
		return nil, fmt.Errorf("read the OpenAPI document: %w", err)
	}

	named := document.Components.Schemas
	kinds := map[string]*Schema{}
	for name, s := range named {
		link(s, named)
		if strings.HasSuffix(name, ".Quantity") {
			s.Type, s.Format = typeString, formatQuantity
		}
		for _, gvk := range s.Kinds {
			if gvk.Group == group && gvk.Version == version {
				kinds[gvk.Kind] = s
			}
		}
	}
	return kinds, nil
}

// link resolves the references in s.
func link(s *Schema, named map[string]*Schema) *Schema {
	switch {
	case s == nil:
		return nil
	case s.Ref != "":
		return named[s.Ref[strings.LastIndex(s.Ref, "/")+1:]]
	case len(s.AllOf) == 1:
		return link(s.AllOf[0], named)
	}
	for name := range s.Properties {
		s.Properties[name] = link(s.Properties[name], named)
	}
	s.Values, s.Items = link(s.Values, named), link(s.Items, named)
	s.IntOrString = s.IntOrString || s.Format == "int-or-string"
	// Unlike in a CRD, an object without fields is a RawExtension or the like.
	s.KeepsUnknown = s.KeepsUnknown || s.Type == typeObject && len(s.Properties) == 0
	return s
}
