package scaffold

import (
	"slices"
	"strings"

	rbacv1 "k8s.io/api/rbac/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/phaseline/phaseline/internal/engine/readiness"
	"github.com/phaseline/phaseline/internal/generator/marker"
	"github.com/phaseline/phaseline/internal/kube/object"
)

var (
	readVerbs = []string{"get", "list", "watch"}
	allVerbs  = []string{"get", "list", "watch", "create", "update", "patch", "delete"}

	roleKinds    = []schema.GroupKind{rbacKind("Role"), rbacKind("ClusterRole")}
	bindingKinds = []schema.GroupKind{rbacKind("RoleBinding"), rbacKind("ClusterRoleBinding")}
)

func rbacKind(kind string) schema.GroupKind {
	return schema.GroupKind{Group: rbacv1.GroupName, Kind: kind}
}

func allow(group, resource string, verbs ...string) rbacv1.PolicyRule {
	return rbacv1.PolicyRule{APIGroups: []string{group}, Resources: []string{resource}, Verbs: verbs}
}

// ownRules returns those for a kind's objects, its inputs and its children.
func (r *run) ownRules(w *workload) []rbacv1.PolicyRule {
	rules := []rbacv1.PolicyRule{
		allow(w.Group, w.Plural, allVerbs...),
		allow(w.Group, w.Plural+"/status", "get", "update", "patch"),
		allow(w.Group, w.Plural+"/finalizers", "update"),
	}
	if w.collection != nil {
		rules = append(rules, allow(w.collection.Group, w.collection.Plural, readVerbs...))
	}
	if len(w.earlier) > 0 {
		// To point the CRD at the operator, and to record that its objects are migrated.
		rules = append(rules, rbacv1.PolicyRule{
			APIGroups: []string{object.CRD.Group}, ResourceNames: []string{w.crdName()}, Verbs: []string{"patch"},
			Resources: []string{"customresourcedefinitions", "customresourcedefinitions/status"},
		})
	}
	for _, need := range w.needs {
		rules = append(rules, allow(need.Group, need.Plural, readVerbs...))
	}
	for _, document := range w.documents() {
		rules = append(rules, r.childRules(document.Kind)...)
		if w.children.ChoicesOf(document).Run != "" {
			rules = append(rules, allow("", "pods", "list")) // To say why the Job has failed.
		}
	}
	return rules
}

// childRules returns those for one kind of child, and for what shows whether it is ready.
func (r *run) childRules(kind schema.GroupVersionKind) []rbacv1.PolicyRule {
	rules := []rbacv1.PolicyRule{allow(kind.Group, r.plural(kind), allVerbs...)}
	for _, read := range readiness.Reads(kind.GroupKind()) {
		rules = append(rules, allow(read.Group, r.plural(read), readVerbs...))
	}
	return rules
}

func hasWildcard(rule rbacv1.PolicyRule) bool {
	words := slices.Concat(rule.APIGroups, rule.Resources, rule.Verbs, rule.NonResourceURLs)
	return strings.Contains(strings.Join(words, ""), "*")
}

func bindRule(ref rbacv1.RoleRef) rbacv1.PolicyRule {
	rule := allow(rbacv1.GroupName, strings.ToLower(ref.Kind)+"s", "bind")
	rule.ResourceNames = []string{ref.Name}
	return rule
}

// grantedRules returns those of the roles among the children: nobody can grant more than they hold.
func (r *run) grantedRules(w *workload) (rules []rbacv1.PolicyRule) {
	for _, found := range w.objectsOf(w.defaults, roleKinds...) {
		var role rbacv1.ClusterRole
		if err := object.Into(found.Unstructured, &role); err != nil {
			r.problems.Errorf(found.document.Where("rules"), "%v", err)
			continue
		}
		if role.AggregationRule != nil {
			r.problems.Warnf(found.document.Where("aggregationRule"),
				"only who holds every right, or escalate on clusterroles, "+
					"can create a role with an aggregationRule; grant that in %s", w.hooksFile())
		}
		for _, rule := range role.Rules {
			if hasWildcard(rule) {
				r.problems.Warnf(found.document.Where("rules"),
					"%s %s has a rule with *, which the operator has to hold too; name what it needs",
					role.Kind, role.Name)
			}
		}
		rules = append(rules, role.Rules...)
	}
	return rules
}

// bindRules allows binding the roles that are not among the manifests, and whose rules are therefore unknown.
func (r *run) bindRules(w *workload) (rules []rbacv1.PolicyRule) {
	for _, found := range w.objectsOf(w.defaults, bindingKinds...) {
		ref := roleRefOf(found.Unstructured)
		if ref.Name == "" || !slices.Contains(roleKinds, rbacKind(ref.Kind)) {
			r.problems.Errorf(found.document.Where("roleRef"),
				"%s %s needs a roleRef with a name and the kind Role or ClusterRole", found.GetKind(), found.GetName())
			continue
		}
		if w.hasRole(placeholders, roleRefOf(preview(found.document, placeholders))) ||
			slices.ContainsFunc(r.workloads, func(w *workload) bool { return w.hasRole(w.defaults, ref) }) {
			continue
		}
		rules = append(rules, bindRule(ref))
	}
	return rules
}

func roleRefOf(binding *unstructured.Unstructured) rbacv1.RoleRef {
	kind, _, _ := unstructured.NestedString(binding.Object, "roleRef", "kind")
	name, _, _ := unstructured.NestedString(binding.Object, "roleRef", "name")
	return rbacv1.RoleRef{Kind: kind, Name: name}
}

func (w *workload) hasRole(values marker.Values, ref rbacv1.RoleRef) bool {
	return slices.ContainsFunc(w.objectsOf(values, roleKinds...), func(role previewed) bool {
		return role.GetKind() == ref.Kind && role.GetName() == ref.Name
	})
}
