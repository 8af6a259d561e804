package install

import (
	"errors"
	"slices"
	"strings"
	"testing"

	rbacv1 "k8s.io/api/rbac/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"

	"github.com/phaseline/phaseline/internal/generator/controllergen"
	. "github.com/phaseline/phaseline/internal/harness"
)

// These test what people get for each kind: columns, explanations and roles.

type (
	definition = apiextensionsv1.CustomResourceDefinition
	props      = apiextensionsv1.JSONSchemaProps
)

func definitions(t *testing.T) []*definition {
	t.Helper()
	crds := all[definition](t, kustomize(t, "default"), "CustomResourceDefinition")
	Must(t, Expect(len(crds) > 0, "there are no CRDs"))
	return crds
}

func TestEveryKindWithAStatusHasColumnsForReadinessAndItsReason(t *testing.T) {
	readiness := []string{`.status.conditions[?(@.type=="Ready")].status`, ".status.ready", ".status.readyStatus"}
	reasons := []string{`.status.conditions[?(@.type=="Ready")].reason`, ".status.reason", ".status.readyReason"}
	var errs []error
	for _, crd := range definitions(t) {
		for _, version := range crd.Spec.Versions {
			status, hasStatus := version.Schema.OpenAPIV3Schema.Properties["status"]
			shows := func(paths []string) bool {
				return slices.ContainsFunc(version.AdditionalPrinterColumns,
					func(c apiextensionsv1.CustomResourceColumnDefinition) bool {
						isCount := status.Properties[strings.TrimPrefix(c.JSONPath, ".status.")].Type == "integer"
						return c.Priority == 0 && slices.Contains(paths, c.JSONPath) && !isCount
					})
			}
			errs = append(errs, Expect(!hasStatus || shows(readiness) && shows(reasons), "%s lacks one", crd.Name))
		}
	}
	Must(t, errors.Join(errs...))
}

func TestEveryFieldOfOursIsExplained(t *testing.T) {
	var errs []error
	for _, crd := range definitions(t) {
		for _, version := range crd.Spec.Versions {
			controllergen.Walk(version.Schema.OpenAPIV3Schema, func(field *props, path []string) {
				errs = append(errs, Expect(len(path) > 0 || field.Description != "", "%s has no description", crd.Name))
				// What is inside a pod's parts is Kubernetes' own. Its manual would make the CRD too large to apply.
				if at := slices.Index(path, "podTemplate"); at >= 0 && len(path) > at+1 {
					return
				}
				for name, inner := range field.Properties {
					// The API server explains an object's metadata.
					isExplained := strings.Contains(inner.Description, " ") || len(path) == 0 && name == "metadata"
					errs = append(errs, Expect(isExplained, "%s: %s.%s", crd.Name, strings.Join(path, "."), name))
				}
			})
		}
	}
	Must(t, errors.Join(errs...))
}

func TestEveryNamespacedKindHasAViewerAndAnEditorRole(t *testing.T) {
	roles := all[rbacv1.ClusterRole](t, kustomize(t, "default"), "ClusterRole")
	for _, crd := range definitions(t) {
		if crd.Spec.Scope != apiextensionsv1.NamespaceScoped {
			continue
		}
		verbs := map[string][]string{}
		for _, role := range roles {
			name := strings.TrimSuffix(role.Name, "-role")
			name = name[strings.LastIndex(name, "-")+1:]
			for _, rule := range role.Rules {
				isOfIt := slices.Contains(rule.APIGroups, crd.Spec.Group) &&
					slices.Contains(rule.Resources, crd.Spec.Names.Plural)
				if isOfIt && (name == "viewer" || name == "editor") {
					verbs[name] = rule.Verbs
					Must(t, Same(name == "viewer", role.Labels["phaseline.io/aggregate-to-viewer"] == "phaseline"))
				}
			}
		}
		err := Same(map[string][]string{
			"viewer": {"get", "list", "watch"},
			"editor": {"get", "list", "watch", "create", "update", "patch", "delete"},
		}, verbs)
		Must(t, Expect(err == nil, "%s: %v", crd.Name, err))
	}
}
