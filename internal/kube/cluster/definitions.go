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

// trimDefinition drops the schemas, which are nearly all of a CRD, except for the kinds that we write status to.
func (k *kinds) trimDefinition(obj client.Object) (client.Object, error) {
	u, ok := obj.(*unstructured.Unstructured)
	if !ok {
		return obj, nil
	}
	kind, _ := object.DefinedBy(u)
	if _, keep := k.keepSchema.Load(kind); !keep {
		// Before the conversion, which would cost more than the rest of a start.
		spec := maps.Clone(object.Field[map[string]any](u.Object, "spec"))
		var versions []any
		for _, version := range object.Field[[]any](spec, "versions") {
			versions = append(versions, withoutSchema(object.Field[map[string]any](version)))
		}
		if spec != nil {
			spec["versions"], u.Object["spec"] = versions, spec
		}
	}
	crd := &definition{}
	if err := object.Into(u, crd); err != nil {
		return nil, err
	}
	return trimInput(crd)
}

// withoutSchema leaves only whether the version has conditions, so that a readiness check costs no request.
func withoutSchema(version map[string]any) map[string]any {
	path := []string{"schema", "openAPIV3Schema", "properties", "status", "properties", "conditions", "type"}
	conditions, isDeclared, _ := unstructured.NestedString(version, path...)
	version = maps.Clone(version)
	delete(version, "schema")
	if isDeclared {
		_ = unstructured.SetNestedField(version, conditions, path...) // It cannot fail, since the path is new.
	}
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
