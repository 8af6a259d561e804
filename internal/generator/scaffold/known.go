package scaffold

import (
	"slices"
	"strings"

	"github.com/gobuffalo/flect"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	clientgoscheme "k8s.io/client-go/kubernetes/scheme"

	"github.com/phaseline/phaseline/internal/cli/offline"
	"github.com/phaseline/phaseline/internal/generator/embedded"
	"github.com/phaseline/phaseline/internal/kube/object"
	"github.com/phaseline/phaseline/internal/operator/module"
)

// handWritten are the kinds of this build that were not generated.
type handWritten struct {
	crds []*apiextensionsv1.CustomResourceDefinition
	// clusterScoped leaves out what generated modules declare, or a rebuild would change the next run's result.
	clusterScoped []schema.GroupKind
}

func handWrittenKinds(modules module.Set) (handWritten, error) {
	modules = slices.DeleteFunc(slices.Clone(modules), func(m module.Module) bool { return m.Generated })
	crds, err := modules.CRDs()
	return handWritten{crds, modules.ClusterScoped()}, err
}

func identityOf(crd *apiextensionsv1.CustomResourceDefinition) identity {
	kind := schema.GroupKind{Group: crd.Spec.Group, Kind: crd.Spec.Names.Kind}
	stored := slices.IndexFunc(crd.Spec.Versions, func(v apiextensionsv1.CustomResourceDefinitionVersion) bool {
		return v.Storage
	})
	return identity{kind.WithVersion(crd.Spec.Versions[max(stored, 0)].Name), crd.Spec.Names.Plural}
}

func (r *run) learnKinds() {
	r.plurals = map[schema.GroupKind]string{}
	clusterScoped := slices.Clone(r.handWritten.clusterScoped)
	learn := func(kind schema.GroupKind, plural string, isClusterScoped bool) {
		r.plurals[kind] = plural
		clusterScoped = slices.DeleteFunc(clusterScoped, func(k schema.GroupKind) bool { return k == kind })
		if isClusterScoped {
			clusterScoped = append(clusterScoped, kind)
		}
	}

	crds := slices.Clone(r.handWritten.crds)
	for _, kind := range r.installed {
		crds = append(crds, kind.crd)
	}
	for _, crd := range crds {
		learn(identityOf(crd).GroupKind(), crd.Spec.Names.Plural, crd.Spec.Scope == apiextensionsv1.ClusterScoped)
	}
	for _, w := range r.workloads {
		learn(w.GroupKind(), w.Plural, w.clusterScoped)
		for _, crd := range w.crds(w.defaults) {
			kind, _ := object.DefinedBy(crd)
			plural, _, _ := unstructured.NestedString(crd.Object, "spec", "names", "plural")
			scope, _, _ := unstructured.NestedString(crd.Object, "spec", "scope")
			learn(kind, plural, scope == string(apiextensionsv1.ClusterScoped))
		}
	}
	r.scope = embedded.NewScope(clusterScoped)
}

func (r *run) plural(gvk schema.GroupVersionKind) string {
	if plural := r.plurals[gvk.GroupKind()]; plural != "" {
		return plural
	}
	if clientgoscheme.Scheme.Recognizes(gvk) {
		// Kubernetes' own kinds follow this rule.
		plural, _ := meta.UnsafeGuessKindToResource(gvk)
		return plural.Resource
	}
	return flect.Pluralize(strings.ToLower(gvk.Kind))
}

// clusterScopedKinds returns those that a workload deals with, apart from Kubernetes' own.
func (r *run) clusterScopedKinds(w *workload) (kinds []schema.GroupKind) {
	var used []schema.GroupVersionKind
	if w.collection != nil {
		used = append(used, w.collection.GroupVersionKind)
	}
	for _, document := range w.documents() {
		used = append(used, document.Kind)
	}
	for _, gvk := range append(used, w.helm.kinds()...) {
		if !r.scope(gvk) && offline.BuiltInScope(gvk) && !slices.Contains(kinds, gvk.GroupKind()) {
			kinds = append(kinds, gvk.GroupKind())
		}
	}
	return kinds
}
