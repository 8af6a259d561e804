package conversion

import (
	"encoding/json"
	"fmt"
	"maps"

	"k8s.io/apiextensions-apiserver/pkg/apihelpers"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime/schema"
	utiljson "k8s.io/apimachinery/pkg/util/json"

	"github.com/phaseline/phaseline/internal/kube/crdschema"
	"github.com/phaseline/phaseline/internal/kube/object"
)

// KeptAnnotation has, as JSON by version and name, the values that an object's own version has no field for.
// It is a stored format.
const KeptAnnotation = "phaseline.io/other-versions"

type kept map[string]map[string]any

// Converter converts the objects of one kind. It is safe for concurrent use.
type Converter struct {
	// Today is the kind at the version that is stored.
	Today    schema.GroupVersionKind
	versions map[string]version
}

type version struct {
	name    string
	spec    props
	leaves  map[string]Leaf
	schema  *crdschema.Schema
	renames Renames
}

// New returns nil for a CRD that has no earlier versions of ours.
func New(crd *apiextensionsv1.CustomResourceDefinition) (*Converter, error) {
	renames := RenamesIn(crd)
	if renames == nil {
		return nil, nil
	}
	today, err := apihelpers.GetCRDStorageVersion(crd)
	if err != nil {
		return nil, err
	}
	c := &Converter{
		Today:    schema.GroupVersionKind{Group: crd.Spec.Group, Version: today, Kind: crd.Spec.Names.Kind},
		versions: map[string]version{},
	}
	for _, v := range crd.Spec.Versions {
		parsed, err := crdschema.New(crd, v.Name)
		if err != nil {
			return nil, err
		}
		spec := v.Schema.OpenAPIV3Schema.Properties["spec"]
		c.versions[v.Name] = version{v.Name, spec, Leaves(spec), parsed, renames[v.Name]}
	}
	return c, nil
}

// Convert changes an object into another version, by way of today's.
func (c *Converter) Convert(obj *unstructured.Unstructured, target string) error {
	from, isKnown := c.versions[obj.GroupVersionKind().Version]
	to, isServed := c.versions[target]
	if !isKnown || !isServed {
		return fmt.Errorf("this build cannot convert %s from %s to %s", c.Today.Kind, obj.GetAPIVersion(), target)
	}
	if from.name == to.name {
		return nil
	}
	today := c.versions[c.Today.Version]
	if from.name != today.name {
		move(obj, from, today, from.renames.Forward)
	}
	if to.name != today.name {
		move(obj, today, to, to.renames.Back)
	}
	obj.SetGroupVersionKind(c.Today.GroupKind().WithVersion(target))
	return nil
}

// move takes one step, to or from today's version.
func move(obj *unstructured.Unstructured, from, to version, rename func(string) (string, bool)) {
	others := keptIn(obj)
	given := object.Field[map[string]any](obj.Object, "spec")
	spec, left := map[string]any{}, map[string]any{}
	// The spec of a chart takes keys that it does not declare.
	for key, value := range given {
		if _, isDeclared := from.spec.Properties[key]; !isDeclared && from.spec.XPreserveUnknownFields != nil {
			spec[key] = value
		}
	}
	// Anybody who may write the object may write the annotation, so it is no way round the schema.
	for name, value := range others[to.name] {
		if leaf, exists := to.leaves[name]; exists && crdschema.CheckValue(&leaf.Schema, value) == nil {
			leaf.set(spec, value)
		}
	}
	for name, leaf := range from.leaves {
		value, isSet, _ := unstructured.NestedFieldNoCopy(given, leaf.path...)
		target, isOwn := rename(name)
		successor, isShared := to.leaves[target]
		switch {
		case isShared && isOwn && isSet:
			successor.set(spec, value)
		case isShared && isOwn:
			unstructured.RemoveNestedField(spec, successor.path...)
		case isSet && !from.isDefault(name, value):
			left[name] = value
		}
	}
	obj.Object["spec"] = spec
	to.schema.Default(obj.Object)

	delete(others, to.name)
	others[from.name] = left
	others.writeTo(obj)
}

// isDefault reports whether a value would come back by itself.
func (v version) isDefault(name string, value any) bool {
	usual := v.leaves[name].Schema.Default
	encoded, _ := json.Marshal(value) // It came out of a JSON decoder.
	return usual != nil && string(usual.Raw) == string(encoded)
}

func (l Leaf) set(spec map[string]any, value any) {
	_ = unstructured.SetNestedField(spec, value, l.path...) // No leaf is within another.
}

// keptIn takes a garbled annotation for none. An error would make every list of the kind fail.
func keptIn(obj *unstructured.Unstructured) kept {
	var decoded map[string]any
	_ = utiljson.Unmarshal([]byte(obj.GetAnnotations()[KeptAnnotation]), &decoded)
	others := kept{}
	for version := range decoded {
		others[version] = object.Field[map[string]any](decoded, version)
	}
	return others
}

func (k kept) writeTo(obj *unstructured.Unstructured) {
	maps.DeleteFunc(k, func(_ string, values map[string]any) bool { return len(values) == 0 })
	annotations := obj.GetAnnotations()
	delete(annotations, KeptAnnotation)
	if len(k) > 0 {
		encoded, _ := json.Marshal(k) // It came out of a JSON decoder.
		annotations = labels.Merge(annotations, labels.Set{KeptAnnotation: string(encoded)})
	}
	if len(annotations) == 0 {
		annotations = nil
	}
	obj.SetAnnotations(annotations)
}
