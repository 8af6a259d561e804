package scaffold

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"sync"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	utiljson "k8s.io/apimachinery/pkg/util/json"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	"sigs.k8s.io/yaml"

	"github.com/phaseline/phaseline/internal/generator/controllergen"
	"github.com/phaseline/phaseline/internal/generator/embedded"
	"github.com/phaseline/phaseline/internal/generator/marker"
	"github.com/phaseline/phaseline/internal/generator/scaffold/model"
	"github.com/phaseline/phaseline/internal/kube/conversion"
	"github.com/phaseline/phaseline/internal/kube/crdschema"
)

type props = apiextensionsv1.JSONSchemaProps

// The schema and the Go types share these descriptions.
const (
	collectionDoc = "Collection names the collection that this component belongs to. " +
		"Without it, the cluster must have exactly one."
	collectionNameDoc      = "Name is the collection's name."
	collectionNamespaceDoc = "Namespace is the collection's namespace, if it has one. " +
		"It defaults to the component's own."
)

func (w *workload) doc() string {
	switch {
	case w.description.text != "":
		return w.description.text
	case w.collection != nil:
		return fmt.Sprintf("%s is a component of a %s.", w.Kind, w.collection.Kind)
	case w.is(marker.Collection):
		return w.Kind + " is a collection: it holds the settings that its components share."
	}
	if w.helm != nil {
		return fmt.Sprintf("%s runs the Helm chart %s with the values of its spec.", w.Kind, w.helm.Root.Name())
	}
	return w.Kind + " runs a set of manifests with the values of its spec."
}

// modelCRD returns a new copy.
func modelCRD() *apiextensionsv1.CustomResourceDefinition { return parsedModel().DeepCopy() }

var parsedModel = sync.OnceValue(func() *apiextensionsv1.CustomResourceDefinition {
	crd := &apiextensionsv1.CustomResourceDefinition{}
	utilruntime.Must(yaml.Unmarshal(model.CRD, crd))
	return crd
})

// makeCRD sets a workload's, and reports what is wrong with it.
func (r *run) makeCRD(w *workload, retired []*installed) {
	crd := modelCRD()
	if w.clusterScoped {
		crd.Spec.Scope = apiextensionsv1.ClusterScoped
	}
	crd.Spec.Group = w.Group
	crd.Spec.Names = apiextensionsv1.CustomResourceDefinitionNames{
		Kind: w.Kind, ListKind: w.Kind + "List", Plural: w.Plural, Singular: w.Singular(),
		ShortNames: texts(w.shortNames), Categories: texts(w.categories),
	}
	crd.ObjectMeta = metav1.ObjectMeta{Name: w.crdName(), Annotations: w.origin().Annotations()}
	w.crd = crd

	var before *installed
	if at := slices.IndexFunc(retired, func(old *installed) bool { return r.successor(old) == w }); at >= 0 {
		before = retired[at]
	}
	// Each step builds on the one before it, and would repeat its faults.
	for _, step := range []func(){
		func() { r.fillVersion(w, &crd.Spec.Versions[0]) },
		func() { r.validateCRD(w) },
		func() { r.addEarlierVersions(w, crd, before) },
		func() {
			if len(crd.Spec.Versions) > 1 {
				r.validateCRD(w)
			}
		},
		func() { r.checkSize(w) },
	} {
		if !r.problems.Passes(step) {
			return
		}
	}
	controllergen.Finish(crd)
}

func (r *run) fillVersion(w *workload, version *crdVersion) {
	version.Name = w.Version
	root := version.Schema.OpenAPIV3Schema
	*root = props{Type: "object", Description: w.doc(), Properties: root.Properties}
	spec := w.specSchema()
	for _, rule := range w.validations {
		spec.XValidations = append(spec.XValidations, w.helm.withDefaults(rule.value, spec))
	}
	for _, f := range w.fields {
		if f.Immutable {
			fixPresence(&spec, f.Name)
		}
	}
	setSpec(version, spec)
	for _, f := range w.status {
		schema := propsOf(f.result, describedDepth)
		// A status that the API server refused would hide all that the operator has to say.
		controllergen.Walk(&schema, func(field *props, _ []string) {
			field.Required, field.Enum, field.Pattern, field.Format = nil, nil, "", ""
		})
		schema.Description = "The value of " + f.Text + ", while it has one."
		root.Properties["status"].Properties[f.name.text] = schema
	}
	r.addColumns(w, version)
	r.addScale(w, version)
}

func specOf(version crdVersion) props { return version.Schema.OpenAPIV3Schema.Properties["spec"] }

// setSpec requires a spec that has no default.
func setSpec(version *crdVersion, spec props) {
	root := version.Schema.OpenAPIV3Schema
	root.Required = nil
	switch {
	case spec.Default == nil:
		root.Required = []string{"spec"}
	case len(spec.XValidations) > 0:
		// The API server holds a default to the rules as it stands, without the defaults within it.
		spec.Default = toJSON(defaultsIn(spec))
	}
	root.Properties["spec"] = spec
}

func defaultsIn(schema props) any {
	value := fromJSON(schema.Default)
	if fields, isObject := value.(map[string]any); isObject {
		for name, field := range schema.Properties {
			if field.Default != nil && fields[name] == nil {
				fields[name] = defaultsIn(field)
			}
		}
	}
	return value
}

func (w *workload) specSchema() props {
	spec := w.spec.schema()
	spec.Description = "Spec holds the values that go into the manifests."
	if w.helm != nil {
		spec = w.helm.specWith(spec)
	}
	if w.collection != nil {
		spec.Properties[collectionKey] = props{
			Type: "object", Description: collectionDoc, Required: []string{"name"},
			Properties: map[string]props{
				"name":      {Type: "string", Description: collectionNameDoc},
				"namespace": {Type: "string", Description: collectionNamespaceDoc},
			},
		}
	}
	return spec
}

func (m *member) schema() props {
	if m.field != nil {
		return fieldSchema(m.field)
	}
	group := props{Type: "object", Description: conversion.GroupDoc, Properties: map[string]props{}}
	for _, inner := range m.members {
		group.Properties[inner.name] = inner.schema()
		if inner.required() {
			group.Required = append(group.Required, inner.name)
		}
	}
	slices.Sort(group.Required)
	if group.Required == nil {
		// Defaults apply only within an object that is there.
		group.Default = toJSON(map[string]any{})
	}
	return group
}

var scalarTypes = map[marker.Type]string{marker.Int: "integer", marker.Float: "number", marker.Bool: "boolean"}

func fieldSchema(f *marker.Field) props {
	rules := f.Description.Rules
	scalar := props{
		Type: cmp.Or(scalarTypes[f.Type], "string"), Format: rules.Format, Pattern: rules.Pattern,
		Minimum: rules.Minimum, Maximum: rules.Maximum, MinLength: rules.MinLength, MaxLength: rules.MaxLength,
	}
	for _, value := range rules.Enum {
		scalar.Enum = append(scalar.Enum, *toJSON(value))
	}

	schema := scalar
	switch f.Type {
	case marker.StringArray:
		schema = props{Type: "array", MinItems: rules.MinItems, MaxItems: rules.MaxItems}
		schema.Items = &apiextensionsv1.JSONSchemaPropsOrArray{Schema: &scalar}
	case marker.StringMap:
		schema = props{Type: "object"}
		schema.AdditionalProperties = &apiextensionsv1.JSONSchemaPropsOrBool{Allows: true, Schema: &scalar}
		if !f.Required() && !f.Optional {
			schema.Default = toJSON(map[string]any{})
		}
	case marker.Any, marker.Auto:
		schema = props{XPreserveUnknownFields: new(true)}
	default:
	}
	if f.Schema != nil {
		schema = *f.Schema.DeepCopy()
	}
	if f.Immutable {
		schema.XValidations = append(schema.XValidations, unchanged)
	}
	schema.Description = describe(f)
	if f.Default != nil {
		schema.Default = toJSON(f.Default)
	}
	return schema
}

func checkValue(f *marker.Field, value any) error {
	return crdschema.CheckValue(new(fieldSchema(f)), value)
}

func toJSON(value any) *apiextensionsv1.JSON {
	raw, _ := json.Marshal(value) // The values of markers are JSON data.
	return &apiextensionsv1.JSON{Raw: raw}
}

func fromJSON(data *apiextensionsv1.JSON) (value any) {
	_ = utiljson.Unmarshal(data.Raw, &value) // It came out of an encoder.
	return value
}

func (w *workload) origin() embedded.Origin {
	origin := embedded.Origin{Workload: w.name.text}
	if w.collection != nil {
		origin.Collection = w.collection.GroupKind()
	}
	for _, need := range w.needs {
		origin.Dependencies = append(origin.Dependencies, need.GroupKind())
	}
	return origin
}
