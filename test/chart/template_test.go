package chart

import (
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	baseversion "k8s.io/component-base/version"

	"github.com/phaseline/phaseline/internal/chart"
	"github.com/phaseline/phaseline/internal/engine/child"
	. "github.com/phaseline/phaseline/internal/harness"
)

func TestRenderMatchesHelmTemplate(t *testing.T) {
	for name, values := range map[string]string{
		"defaults": `{}`,
		"subcharts": `{sessions: {enabled: false}, tags: {extras: true}, carts: {policy: lfu, megabytes: 64},
			global: {region: east}}`,
		"scalars": `{replicas: 0, maxUnavailable: "25%", cacheBytes: 12345678, nodeName: n1, fullnameOverride: other,
			greeting: "{{ .Values.replicas }} {{ include \"helpers.name\" . }} {{ .Values.absent }}"}`,
		"maps and nulls": `{podLabels: {tier: null, b: c, a: d}, resources: {requests: null, limits: {cpu: 0.5}},
			commonAnnotations: {note: "{{ .Chart.Name }}"}, commonLabels: {team: x}}`,
		"everything on": `{tls: {enabled: true}, persistence: {enabled: true}, rbac: {create: true},
			hooks: {enabled: true}, ingressClass: {enabled: true}, widget: true, theme: absent, licence: gold,
			users: [{name: a}, {name: b}],
			extraObjects: [{apiVersion: v1, kind: ConfigMap, metadata: {name: "{{ .Release.Name }}-more"}}]}`,
	} {
		t.Run(name, func(t *testing.T) {
			template := func() map[string]string {
				text := helm(t, values, "template", "a", testdata("shop"), "--namespace=a", "--include-crds",
					"--kube-version="+baseversion.DefaultKubeBinaryVersion+".0",
					"--values=-", "--set=global.region="+region(values))
				manifests, err := chart.ParseManifests("helm", text)
				Must(t, err)
				var objects []*unstructured.Unstructured
				for _, m := range manifests {
					// The other hooks have no part in an install.
					events := m.GetAnnotations()[chart.HookAnnotation]
					if events == "" || strings.Contains(events, "install") {
						objects = append(objects, m.Unstructured)
					}
				}
				return fieldsOf(objects)
			}
			shop, err := json.Marshal(shopIn(t, "a", values))
			Must(t, err)
			want, again, got := template(), template(), fieldsOf(program(string(shop), "render", "-f", "-").Objects(t))

			// What differs between two of Helm's own renders is random, and only has to be there.
			for path, value := range want {
				if value != again[path] && got[path] != "" {
					got[path] = value
				}
			}
			Must(t, Expect(len(want) > 50, "Helm has rendered only %d fields", len(want)))
			Must(t, Same(want, got))
		})
	}
}

// region stands for the platform team's value, which a spec may override.
func region(values string) string {
	if strings.Contains(values, "region: east") {
		return "east"
	}
	return "north"
}

var runSuffix = regexp.MustCompile(`-[0-9a-f]{16}$`)

// fieldsOf returns each scalar by its object and path, without what the engine adds.
func fieldsOf(objects []*unstructured.Unstructured) map[string]string {
	fields := map[string]string{}
	var add func(path string, value any)
	add = func(path string, value any) {
		switch value := value.(type) {
		case nil:
		case map[string]any:
			for key, field := range value {
				add(path+"."+key, field)
			}
		case []any:
			for i, item := range value {
				add(fmt.Sprintf("%s[%d]", path, i), item)
			}
		default:
			fields[path] = fmt.Sprintf("%T %[1]v", value)
		}
	}
	for _, obj := range objects {
		child.FoldStringData(obj)
		obj.SetName(runSuffix.ReplaceAllString(obj.GetName(), ""))
		obj.SetOwnerReferences(nil)
		if obj.GetNamespace() == "a" || obj.GetKind() == "IngressClass" || strings.HasPrefix(obj.GetKind(), "Cluster") {
			obj.SetNamespace("")
		}
		add(obj.GetKind()+" "+obj.GetName(), obj.Object)
	}
	maps.DeleteFunc(fields, func(path, _ string) bool { return strings.Contains(path, "phaseline.io/") })
	return fields
}
