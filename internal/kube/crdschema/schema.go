// Package crdschema does to a custom resource what the API server does, with the server's own code.
package crdschema

import (
	"fmt"
	"sync"

	"k8s.io/apiextensions-apiserver/pkg/apihelpers"
	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	structural "k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/defaulting"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/pruning"
)

// Schema is one version of a CRD. A nil Schema stands for a built-in kind.
type Schema struct {
	props       *apiextensions.JSONSchemaProps
	structure   *structural.Structural
	namespaced  bool
	subresource bool
}

// New returns the schema of one version.
func New(crd *apiextensionsv1.CustomResourceDefinition, version string) (*Schema, error) {
	validation, err := apihelpers.GetSchemaForVersion(crd, version)
	if err != nil {
		return nil, err
	}
	if validation == nil || validation.OpenAPIV3Schema == nil {
		return nil, fmt.Errorf("CRD %s has no schema for %s", crd.Name, version)
	}

	s := &Schema{
		namespaced:  crd.Spec.Scope == apiextensionsv1.NamespaceScoped,
		subresource: DeclaresStatus(crd, version),
	}
	s.props, err = toInternal(validation.OpenAPIV3Schema)
	if err == nil {
		s.structure, err = structural.NewStructural(s.props)
	}
	if err != nil {
		return nil, fmt.Errorf("read the schema of CRD %s: %w", crd.Name, err)
	}
	return s, nil
}

func toInternal(props *apiextensionsv1.JSONSchemaProps) (*apiextensions.JSONSchemaProps, error) {
	internal := &apiextensions.JSONSchemaProps{}
	return internal, apiextensionsv1.Convert_v1_JSONSchemaProps_To_apiextensions_JSONSchemaProps(props, internal, nil)
}

// HasStatusSubresource reports whether status is written apart from the rest of the object.
func (s *Schema) HasStatusSubresource() bool { return s == nil || s.subresource }

// Prune removes the fields that the schema does not declare, and returns their paths.
func (s *Schema) Prune(obj map[string]any) []string {
	if s == nil {
		return nil
	}
	options := structural.UnknownFieldPathOptions{TrackUnknownFieldPaths: true}
	return pruning.PruneWithOptions(obj, s.structure, true, options)
}

// Default fills in the fields that obj leaves out or has as null.
func (s *Schema) Default(obj map[string]any) {
	defaulting.PruneNonNullableNullsWithoutDefaults(obj, s.structure)
	defaulting.Default(obj, s.structure)
}

// Cache keeps the Schema of the CRD that it was last asked for. The zero value is empty.
type Cache struct {
	mu     sync.Mutex
	crd    *apiextensionsv1.CustomResourceDefinition
	schema *Schema
}

// For is New, at no cost while crd is the same pointer. A nil crd gives a nil Schema.
func (c *Cache) For(crd *apiextensionsv1.CustomResourceDefinition, version string) (*Schema, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if crd != nil && crd != c.crd {
		schema, err := New(crd, version)
		if err != nil {
			return nil, err
		}
		c.crd, c.schema = crd, schema
	}
	return c.schema, nil
}
