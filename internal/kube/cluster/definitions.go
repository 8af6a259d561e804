package cluster

import (
	"cmp"
	"maps"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/phaseline/phaseline/internal/kube/object"
)

type definition = apiextensionsv1.CustomResourceDefinition

// The cache of CRDs always runs, and starts and stops the others.
var (
	crdCache   = cacheKey{object.CRD.WithVersion("v1"), Inputs}
	crdMapping = Mapping{Resource: apiextensionsv1.SchemeGroupVersion.WithResource("customresourcedefinitions")}
)

// trimDefinition drops the schemas, which are nearly all of a CRD, except that of a status which we write.
func (k *kinds) trimDefinition(obj client.Object) (client.Object, error) {
	u, ok := obj.(*unstructured.Unstructured)
	if !ok {
		return obj, nil
	}
	// Of other kinds, it leaves only whether they have conditions, so that a readiness check costs no request.
	kept := []string{"properties", "status", "properties", "conditions", "type"}
	kind, _ := object.DefinedBy(u)
	if _, isOurs := k.keepSchema.Load(kind); isOurs {
		kept = kept[:2]
	}
	// Before the conversion, which would cost more than the rest of a start.
	if spec := maps.Clone(object.Field[map[string]any](u.Object, "spec")); spec != nil {
		var versions []any
		for _, version := range object.Field[[]any](spec, "versions") {
			versions = append(versions, trimSchema(object.Field[map[string]any](version), kept))
		}
		spec["versions"], u.Object["spec"] = versions, spec
	}
	crd := &definition{}
	if err := object.Into(u, crd); err != nil {
		return nil, err
	}
	return trimInput(crd)
}

// trimSchema returns a version with only one path of its schema, and with what that says of unknown fields.
func trimSchema(version map[string]any, kept []string) map[string]any {
	whole, trimmed := object.At(version, "schema", "openAPIV3Schema"), map[string]any{}
	for _, path := range [][]string{kept, {"type"}, {"x-kubernetes-preserve-unknown-fields"}} {
		if value := object.At(whole, path...); value != nil {
			_ = unstructured.SetNestedField(trimmed, value, path...) // It cannot fail, since the path is new.
		}
	}
	version = maps.Clone(version)
	version["schema"] = map[string]any{"openAPIV3Schema": trimmed}
	return version
}

func definedKind(obj client.Object) schema.GroupKind {
	if crd, ok := obj.(*definition); ok {
		return schema.GroupKind{Group: crd.Spec.Group, Kind: crd.Spec.Names.Kind}
	}
	return schema.GroupKind{}
}

// WatchDefinitions calls changed for each kind whose CRD comes, changes or goes. Call it before Start.
func (c *Cluster) WatchDefinitions(changed func(schema.GroupKind)) {
	definitions := c.caches[crdCache]
	definitions.watchers = append(definitions.watchers, func(before, after client.Object) {
		changed(definedKind(cmp.Or(after, before)))
	})
}

func (c *Cluster) kindChanged(kind schema.GroupKind) {
	for _, kc := range c.cachesWhere(func(kc *kindCache) bool { return kc.key.gvk.GroupKind() == kind }) {
		c.follow(kc)
	}
}
