package scaffold

import (
	"slices"
	"strings"

	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/phaseline/phaseline/internal/kube/cluster"
	"github.com/phaseline/phaseline/internal/kube/object"
)

// addKinds takes in those that the config names, and tells the bundle of all.
func (r *run) addKinds(w *workload) {
	h := w.helm
	for _, entry := range w.chart.kinds {
		at := strings.LastIndex(entry.text, "/")
		version, err := schema.ParseGroupVersion(entry.text[:max(at, 0)])
		if err != nil || version.Version == "" || !kindName.MatchString(entry.text[at+1:]) {
			r.problems.Errorf(entry.at, "spec.chart.kinds: %s must be an apiVersion and a kind, "+
				"such as monitoring.coreos.com/v1/PrometheusRule", entry.text)
			continue
		}
		h.findings.Kinds.Insert(version.WithKind(entry.text[at+1:]))
	}
	if h.findings.HasHooks {
		// A hook that is a Pod becomes a Job.
		h.findings.Kinds.Insert(object.Job.WithVersion("v1"))
	}
	h.bundle.Kinds, h.bundle.Reads = groupKinds(h.kinds()), groupKinds(sortedKinds(h.findings.Reads))

	usual := map[schema.GroupVersionKind]bool{}
	for _, m := range h.findings.Usual {
		// Any other kind may not be installed, and costs a write of the status when it is first used.
		if kind := m.GroupVersionKind(); cluster.IsBuiltIn(kind.Group) {
			usual[kind] = true
		}
	}
	for _, kind := range sortedKinds(usual) {
		h.bundle.Watched = append(h.bundle.Watched, metav1.GroupVersionKind(kind))
	}
}

func groupKinds(kinds []schema.GroupVersionKind) (unique []metav1.GroupKind) {
	for _, kind := range kinds {
		if next := metav1.GroupKind(kind.GroupKind()); !slices.Contains(unique, next) {
			unique = append(unique, next)
		}
	}
	return unique
}

// chartRules returns those for all that a chart can render, grant and look up.
func (r *run) chartRules(w *workload) []rbacv1.PolicyRule {
	if w.helm == nil {
		return nil
	}
	found := w.helm.findings
	// Helm keeps its releases in Secrets, which a takeover reads and relabels.
	rules := []rbacv1.PolicyRule{allow("", "secrets", append(slices.Clone(readVerbs), "patch")...)}
	if found.HasHooks {
		rules = append(rules, allow("", "pods", "list"))
	}
	for kind := range found.Kinds {
		rules = append(rules, r.childRules(kind)...)
	}
	for kind := range found.Reads {
		rules = append(rules, allow(kind.Group, r.plural(kind), readVerbs...))
	}
	for ref := range found.Bound {
		rules = append(rules, bindRule(ref))
	}
	if at := slices.IndexFunc(found.Rules, hasWildcard); at >= 0 {
		rule := found.Rules[at]
		targets := strings.Join(slices.Concat(rule.Resources, rule.NonResourceURLs), ", ")
		r.problems.Warnf(w.chart.path.at, "a role of the chart has a rule with *, which the operator has to hold too: "+
			"%s on %.200s", strings.Join(rule.Verbs, ", "), targets)
	}
	return append(rules, found.Rules...)
}
