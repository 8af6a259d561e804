package release

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"path"
	"reflect"
	"slices"
	"strings"

	rbacv1 "k8s.io/api/rbac/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/phaseline/phaseline/internal/chart"
	"github.com/phaseline/phaseline/internal/kube/object"
)

func (c comparison) checkRights(twin *unstructured.Unstructured) error {
	if c.res.id.Kind == "Role" || c.res.id.Kind == "ClusterRole" {
		var role, own rbacv1.ClusterRole
		if err := errors.Join(object.Into(c.res.Unstructured, &role), object.Into(twin, &own)); err != nil {
			return fmt.Errorf("its rules cannot be read: %w", err)
		}
		return c.checkRole(&role, &own)
	}
	var binding, own rbacv1.RoleBinding
	if err := errors.Join(object.Into(c.res.Unstructured, &binding), object.Into(twin, &own)); err != nil {
		return fmt.Errorf("its subjects cannot be read: %w", err)
	}
	return c.checkBinding(&binding, &own)
}

func (c comparison) checkRole(role, own *rbacv1.ClusterRole) error {
	if !reflect.DeepEqual(role.AggregationRule, own.AggregationRule) {
		return errors.New("a value sets its aggregationRule")
	}
	for _, rule := range role.Rules {
		for wanted := range rightsIn(rule) {
			grants := func(granted rbacv1.PolicyRule) bool { return c.grants(granted, wanted) }
			if !slices.ContainsFunc(own.Rules, grants) {
				return fmt.Errorf("a value has it grant %s on %s", wanted.verb, wanted.resource+wanted.url)
			}
		}
	}
	return nil
}

// right is one thing that a rule allows. Without a name, it is about all objects.
type right struct{ verb, group, resource, name, url string }

func rightsIn(rule rbacv1.PolicyRule) iter.Seq[right] {
	each := func(words []string) []string { return sets.List(sets.New(words...)) }
	names := each(rule.ResourceNames)
	if len(names) == 0 {
		names = []string{""}
	}
	return func(yield func(right) bool) {
		for _, verb := range each(rule.Verbs) {
			for _, url := range each(rule.NonResourceURLs) {
				if !yield(right{verb: verb, url: url}) {
					return
				}
			}
			for _, group := range each(rule.APIGroups) {
				for _, resource := range each(rule.Resources) {
					isRefused := func(name string) bool { return !yield(right{verb, group, resource, name, ""}) }
					if slices.ContainsFunc(names, isRefused) {
						return
					}
				}
			}
		}
	}
}

// grants takes a wildcard for the word that it is. The twin has one wherever the chart's own rule does.
func (c comparison) grants(rule rbacv1.PolicyRule, wanted right) bool {
	if !slices.Contains(rule.Verbs, wanted.verb) {
		return false
	}
	if wanted.url != "" {
		return slices.Contains(rule.NonResourceURLs, wanted.url)
	}
	// The names in a rule follow those of the release's objects. But elsewhere they could pick any Secret or role.
	mayBeNamed := c.res.id.Namespace == c.key.Namespace || !isSensitive(wanted.resource)
	coversName := func(name string) bool {
		if mayBeNamed {
			return name == wanted.name || wanted.name != "" && hasAnyToken(name)
		}
		return name == wanted.name && (name != c.key.Name || strings.Contains(name, c.chart.Root.Name()))
	}
	return slices.Contains(rule.APIGroups, wanted.group) && slices.Contains(rule.Resources, wanted.resource) &&
		(len(rule.ResourceNames) == 0 || slices.ContainsFunc(rule.ResourceNames, coversName))
}

func isSensitive(resource string) bool {
	name, _, _ := strings.Cut(resource, "/")
	return slices.Contains([]string{"*", "secrets", "serviceaccounts", "clusterroles", "roles", "namespaces"}, name)
}

func (c comparison) checkBinding(binding, own *rbacv1.RoleBinding) error {
	// It would outlive its role, and then bind whichever comes to have that name.
	if binding.Annotations[chart.ResourcePolicyAnnotation] != own.Annotations[chart.ResourcePolicyAnnotation] {
		return errors.New("a value has it kept")
	}
	ref := binding.RoleRef
	id := object.ID{Group: rbacv1.GroupName, Kind: ref.Kind, Name: ref.Name}
	if ref.Kind == "Role" {
		id.Namespace = c.res.id.Namespace
	}
	// A role that is there only at other times would leave the binding with whatever else has its name.
	if role := find(c.all, id); role != nil && role.hook.outlasts(c.res.hook) {
		twin, err := role.twin()
		if err == nil && twin != nil && twin.GetName() == own.RoleRef.Name {
			c.res.role = role
		}
	}
	if ref.Kind != own.RoleRef.Kind || c.res.role == nil && !c.isCharts(ref.Name, own.RoleRef.Name, "roleRef", "name") {
		return fmt.Errorf("a value or the workload's name has it bind the %s %s", ref.Kind, ref.Name)
	}

	for _, subject := range binding.Subjects {
		isLocal := cmp.Or(subject.Namespace, c.res.id.Namespace) == c.key.Namespace
		hasAccount := slices.ContainsFunc(own.Subjects, func(s rbacv1.Subject) bool {
			isElsewhere := s.Namespace != "" && s.Namespace != c.key.Namespace && !hasToken(s.Namespace, nameToken)
			return s.Kind == rbacv1.ServiceAccountKind && !isElsewhere
		})
		if subject.Kind == rbacv1.ServiceAccountKind && isLocal && hasAccount {
			continue
		}
		// An account in the chart's own choice of a namespace may well be named after the release.
		word := cmp.Or(subject.Namespace, subject.Name)
		if !slices.Contains(own.Subjects, subject) || !c.isCharts(word, word, "subjects") {
			return fmt.Errorf("a value has it grant its role to the %s %s",
				subject.Kind, path.Join(subject.Namespace, subject.Name))
		}
	}
	return nil
}
