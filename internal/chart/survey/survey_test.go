package survey

import (
	"fmt"
	"testing"

	"github.com/google/go-cmp/cmp"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/phaseline/phaseline/internal/chart/charttest"
)

func surveyOf(tb testing.TB, template string) *Findings {
	tb.Helper()
	found, err := Of(charttest.Load(tb, map[string]string{
		"values.yaml":      "{mode: a, on: false, kind: Deployment, api: keda.sh/v1alpha1, verbs: [watch]}",
		"templates/_h.tpl": `{{ define "api" }}{{ if .Values.x }}gateway.example.io/v1{{ end }}{{ end }}`,
		"templates/a.yaml": template,
	}), nil)
	if err != nil {
		tb.Fatal(err)
	}
	return found
}

func names(kinds sets.Set[schema.GroupVersionKind]) string {
	all := sets.New[string]()
	for kind := range kinds {
		all.Insert(kind.GroupKind().String())
	}
	return fmt.Sprint(sets.List(all))
}

func TestKindsBehindAnyCondition(t *testing.T) {
	for body, want := range map[string]string{
		"apiVersion: batch/v1\nkind: Job\n---\nkind: Secret\napiVersion: v1": "[Job.batch Secret]",
		"apiVersion: {{ include \"x\" . }}\nkind: Ingress":                   "[Ingress.networking.k8s.io]",
		"apiVersion: {{ .Values.api }}\nkind: ScaledObject":                  "[ScaledObject.keda.sh]",
		"apiVersion: {{ include \"api\" . }}\nkind: Route":                   "[Route.gateway.example.io]",
		"apiVersion: apps/v1\nkind: {{ .Values.kind }}\n# or a StatefulSet":  "[Deployment.apps StatefulSet.apps]",

		"apiVersion: v1\nkind: Pod\nmetadata: {annotations: {\nhelm.sh/hook: test\n}}": "[]",

		"apiVersion: rbac.authorization.k8s.io/v1\nkind: {{ if .Values.x }}Cluster{{ end }}Role": "" +
			"[ClusterRole.rbac.authorization.k8s.io Role.rbac.authorization.k8s.io]",
	} {
		found := surveyOf(t, "{{ if eq .Values.mode \"b\" }}\n"+body+"\n{{ end }}")
		if got := names(found.Kinds); got != want {
			t.Errorf("%q: got %s, want %s", body, got, want)
		}
	}
}

func TestRulesAndLookups(t *testing.T) {
	found := surveyOf(t, `{{ $_ := lookup "v1" "Node" "" "" }}
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
rules:
  - apiGroups: [apps]
    resources: [deployments]
    verbs: {{ toJson .Values.verbs }}
  {{- if eq .Values.mode "b" }}
  - verbs:
      - get # To read.
      {{- if .Values.x }}
      - "list"
      {{- end }}
    apiGroups:
      - ""
    resources: ['pods', pods/log]
    resourceNames:
      - {{ .Release.Name }}
  - apiGroups: [policy]
    resources: [podsecuritypolicies]
    resourceNames: [strict]
    verbs: [use]
  {{- end }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
roleRef: {kind: ClusterRole, name: view}
`)
	got := sets.New[string]()
	for _, rule := range found.Rules {
		got.Insert(fmt.Sprintf("%q", [][]string{rule.APIGroups, rule.Resources, rule.ResourceNames, rule.Verbs}))
	}
	want := []string{
		`[[""] ["pods" "pods/log"] [] ["get" "list"]]`, `[["apps"] ["deployments"] [] ["watch"]]`,
		`[["policy"] ["podsecuritypolicies"] ["strict"] ["use"]]`,
	}
	if diff := cmp.Diff(want, sets.List(got)); diff != "" {
		t.Error(diff)
	}
	if got := fmt.Sprint(names(found.Reads), found.Bound.UnsortedList()); got != "[Node][{ ClusterRole view}]" {
		t.Errorf("it reads and binds %s", got)
	}
}
