package crdschema

import (
	"k8s.io/apiextensions-apiserver/pkg/apihelpers"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
)

// DeclaresStatus reports whether a CRD has that version, and the status subresource in it.
func DeclaresStatus(crd *apiextensionsv1.CustomResourceDefinition, version string) bool {
	subresources, err := apihelpers.GetSubresourcesForVersion(crd, version)
	return err == nil && subresources != nil && subresources.Status != nil
}

// ValuesOf returns the schema of a map's values, or nil if there is none.
func ValuesOf(schema *apiextensionsv1.JSONSchemaProps) *apiextensionsv1.JSONSchemaProps {
	if schema.AdditionalProperties == nil {
		return nil
	}
	return schema.AdditionalProperties.Schema
}
