// Package catalog describes kinds that were unknown when the operator was built.
package catalog

import (
	"context"
	"fmt"

	"k8s.io/apiextensions-apiserver/pkg/apihelpers"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/phaseline/phaseline/internal/kube/crdschema"
	"github.com/phaseline/phaseline/internal/template/fit"
)

// Catalog describes the kinds of a cluster or of files. Its errors are outcomes, and it waits for a kind that is not
// served.
type Catalog interface {
	Describe(ctx context.Context, gvk schema.GroupVersionKind) (Kind, error)
	// Locate returns gvk if it is served, or else a kind that IsSameKind, or else the only served kind of that name.
	Locate(ctx context.Context, gvk schema.GroupVersionKind) (schema.GroupVersionKind, error)
	// Find returns the kind that has a name, as kubectl would take it.
	Find(ctx context.Context, name string) (schema.GroupVersionKind, error)
	// Server describes the API server as a whole. The result is shared.
	Server(ctx context.Context) (*Server, error)
}

// Kind is one kind at one version.
type Kind struct {
	Namespaced bool
	// Custom is false for built-in kinds.
	Custom bool
	// StatusSubresource is always true for a kind that is not Custom.
	StatusSubresource bool
	// Schema is nil where it is unknown.
	Schema *fit.Schema
}

// Fit gives the values of an object of this kind their types. Authors write plain text in the byte fields of core
// kinds and custom resources, but not in those of other groups, such as a caBundle.
func (k Kind) Fit(content map[string]any, group string, isPatch bool) (_ map[string]any, warnings []string, _ error) {
	return fit.Object(content, k.Schema, fit.Options{EncodeBytes: k.Custom || group == "", IsPatch: isPatch})
}

func describeCRD(crd *apiextensionsv1.CustomResourceDefinition, version string) (Kind, error) {
	kind := Kind{Namespaced: crd.Spec.Scope != apiextensionsv1.ClusterScoped, Custom: true}
	kind.StatusSubresource = crdschema.DeclaresStatus(crd, version)
	validation, err := apihelpers.GetSchemaForVersion(crd, version)
	if err != nil {
		return Kind{}, err
	}
	if validation != nil && validation.OpenAPIV3Schema != nil {
		kind.Schema, err = fit.FromCRD(validation.OpenAPIV3Schema)
		if err != nil {
			return Kind{}, fmt.Errorf("read the schema of CRD %s: %w", crd.Name, err)
		}
		kind.Schema.KeepsUnknown = kind.Schema.KeepsUnknown || crd.Spec.PreserveUnknownFields
	}
	return kind, nil
}
