package chart

import (
	"encoding/json"
	"slices"
	"testing"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	. "github.com/phaseline/phaseline/internal/harness"
)

func render(tb testing.TB, spec string, others ...string) Result {
	tb.Helper()
	input, err := json.Marshal(shopIn(tb, "a", spec))
	Must(tb, err)
	for _, other := range others {
		more, err := json.Marshal(Object(tb, "%s", other))
		Must(tb, err)
		input = append(input, more...)
	}
	return program(string(input), "render", "-f", "-")
}

func TestValuesGiveNoMoreThanTheChartDoes(t *testing.T) {
	const (
		rbac    = "apiVersion: rbac.authorization.k8s.io/v1"
		binding = "roleRef: {kind: ClusterRole, name: admin}, subjects: [{kind: User, name: me}]"
	)
	for name, c := range map[string]struct{ spec, cause string }{
		"an object in another namespace": {
			`{extraObjects: [{apiVersion: v1, kind: ConfigMap, metadata: {name: x, namespace: b}}]}`, "ConfigMap b/x",
		},
		"the same in a list": {
			`{extraObjects: [{apiVersion: v1, kind: List, items: [{apiVersion: v1, kind: Secret,
			  metadata: {name: x, namespace: b}}]}]}`, "Secret b/x",
		},
		"a cluster-scoped object": {
			`{extraObjects: [{apiVersion: networking.k8s.io/v1, kind: IngressClass, metadata: {name: x}}]}`,
			"it comes from a value",
		},
		"a binding in the own namespace": {
			`{extraObjects: [{` + rbac + `, kind: RoleBinding, metadata: {name: x}, ` + binding + `}]}`,
			"RoleBinding a/x",
		},
		"a kind that tenants do not make": {
			`{extraObjects: [{apiVersion: v1, kind: ResourceQuota, metadata: {name: x}}]}`, "ResourceQuota a/x",
		},
		"an account's token": {
			`{extraObjects: [{apiVersion: v1, kind: Secret, type: kubernetes.io/service-account-token,
			  metadata: {name: x}}]}`,
			"Secret a/x",
		},
		"a binding that stays": {
			`{rbac: {create: true}, commonAnnotations: {helm.sh/resource-policy: keep}}`, "a value has it kept",
		},
		"the chart's objects elsewhere": {`{namespaceOverride: b}`, "a value puts it into another namespace"},
		"a changed release": {
			`{commonAnnotations: {a: '{{ $_ := set .Release "Namespace" "b" }}'}}`, "namespace b",
		},
		"a further rule": {
			`{rbac: {create: true, rules: [{apiGroups: [""], resources: [secrets], verbs: [list]}]}}`,
			"a value has it grant list on secrets",
		},
		"a Secret of any name": {
			`{rbac: {create: true, watchesSecrets: true}, fullnameOverride: root-password}`, "grant watch on secrets",
		},
		"another role": {`{rbac: {create: true, existingRole: cluster-admin}}`, "bind the ClusterRole cluster-admin"},
		"another role, with the own one left out": {
			`{rbac: {create: true, existingRole: x},
			  extraObjects: [{` + rbac + `, kind: ClusterRole, metadata: {name: x}}]}`,
			"ClusterRole x",
		},
		"another role, by the workload's name": {`{rbac: {create: true, ownRole: false}}`, "bind the ClusterRole a"},
		"a Secret by the workload's name": {
			`{rbac: {create: true, watchesSecrets: true}}`, "grant watch on secrets",
		},
		"a role for everybody": {
			`{rbac: {create: true}, commonLabels: {rbac.authorization.k8s.io/aggregate-to-view: "true"}}`,
			"aggregate-to-view",
		},
		"the cluster's default": {
			`{ingressClass: {enabled: true}, commonAnnotations: {ingressclass.kubernetes.io/is-default-class: "true"}}`,
			"is-default-class",
		},
		"a field in a string": {
			`{ingressClass: {enabled: true, controller: "x\n  parameters: {kind: Secret, name: x}"}}`,
			"spec.parameters",
		},
		"an object in a string": {
			`{ingressClass: {enabled: true, controller: "x\n---\n{apiVersion: networking.k8s.io/v1, kind: IngressClass,
			  metadata: {name: x}}"}}`, "IngressClass x",
		},
		"a Secret of another namespace": {
			`{greeting: '{{ lookup "v1" "Secret" "b" "x" }}'}`, "no Secret of namespace b can be read from namespace a",
		},
		"the Secrets of all namespaces": {`{greeting: '{{ lookup "v1" "Secret" "" "" }}'}`, "in all namespaces"},
		"a cluster-scoped read":         {`{greeting: '{{ lookup "v1" "Node" "" "" }}'}`, "look up the kind Node"},
	} {
		t.Run(name, func(t *testing.T) { Must(t, render(t, c.spec).Failed("Shop a/a", c.cause)) })
	}
}

func TestTheChartsOwnObjectsTakeNames(t *testing.T) {
	objects := render(t, `{rbac: {create: true}, ingressClass: {enabled: true, controller: a.example/b}, licence: gold,
		fullnameOverride: other, commonLabels: {team: a}, commonAnnotations: {a.example/b: c},
		greeting: '{{ (lookup "v1" "ConfigMap" "b" "x").data.word }}'}`,
		`{apiVersion: v1, kind: Namespace, metadata: {name: b, annotations: {phaseline.io/readable-from: a}}}`,
		`{apiVersion: v1, kind: ConfigMap, metadata: {name: x, namespace: b}, data: {word: open}}`,
	).Objects(t)
	Must(t, Same("other", Field(named(t, objects, "ClusterRoleBinding", "other"), "roleRef.name")))
	Must(t, Same("kube-system", named(t, objects, "RoleBinding", "other-reader").GetNamespace()))
	Must(t, Same("a.example/b", Field(named(t, objects, "IngressClass", "other"), "spec.controller")))
	Must(t, Same("open", Field(named(t, objects, "ConfigMap", "other"), "data.greeting")))
}

func TestAKeyThatTheChartLooksUpIsOneOfItsSwitches(t *testing.T) {
	objects := render(t, `{ingressClass: {feature.gate: true}}`).Objects(t)
	Must(t, Same("corp.example/shop", Field(named(t, objects, "IngressClass", "a"), "spec.controller")))
}

func TestOnlyTheChartMakesChoices(t *testing.T) {
	result := render(t, `{persistence: {enabled: true}, commonAnnotations: {child.phaseline.io/on-remove: keep}}`)
	objects := result.Objects(t)
	// A child that is kept has no owner reference.
	for kind, name := range map[string]string{"Service": "a", "PersistentVolumeClaim": "a-scratch"} {
		Must(t, Same(1, len(named(t, objects, kind, name).GetOwnerReferences())))
	}
	Must(t, Same(0, len(named(t, objects, "PersistentVolumeClaim", "a-data").GetOwnerReferences())))
	Must(t, Mentions(result.Stderr,
		"Service a/a: child.phaseline.io/on-remove is ignored, since it comes from a value"))
}

func named(tb testing.TB, objects []*unstructured.Unstructured, kind, name string) *unstructured.Unstructured {
	tb.Helper()
	at := slices.IndexFunc(objects, func(obj *unstructured.Unstructured) bool {
		return obj.GetKind() == kind && obj.GetName() == name
	})
	Must(tb, Expect(at >= 0, "there is no %s %s", kind, name))
	return objects[at]
}
