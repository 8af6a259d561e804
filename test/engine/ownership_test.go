package engine

import (
	"context"
	"fmt"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/phaseline/phaseline/internal/engine/outcome"
	. "github.com/phaseline/phaseline/internal/harness"
	"github.com/phaseline/phaseline/pkg/phaseline"
	"github.com/phaseline/phaseline/test/widget"
)

func TestPitfall07DroppedStringDataGoes(t *testing.T) {
	f := prepare(t)
	secret := f.object("v1", "Secret", "keys", "stringData: {a: one, b: two}")
	f.bringUp(revisions(managed(secret), managed(f.object("v1", "Secret", "keys", "stringData: {a: one}"))))
	f.revise(1)
	f.awaitField(secret, "data", "map[a:b25l]")
	f.operator.QuietRestart(f.widget)
}

func TestPitfall07SecretValuesAreMasked(t *testing.T) {
	f := prepare(t)
	const value = "Hunter 2!"
	f.Create(f.object("v1", "Secret", "input", "stringData: {key: %q}", value))
	f.start(renderFunc(func(ctx context.Context, req *request) (phaseline.Desired, error) {
		input := &corev1.Secret{}
		if err := req.Reader.Get(ctx, client.ObjectKey{Namespace: f.namespace, Name: "input"}, input); err != nil {
			return phaseline.Desired{}, err
		}
		if req.Object.Spec.Revision == 1 {
			return phaseline.Desired{}, fmt.Errorf("cannot use %s", input.Data["key"])
		}
		// The server quotes an invalid label value in its refusal.
		leak := f.configMap("leak", "")
		leak.SetLabels(map[string]string{"key": string(input.Data["key"])})
		return phaseline.Desired{Children: managed(leak)}, nil
	}))
	f.await(outcome.ReasonRejected, "ConfigMap", "***")
	shown := fmt.Sprint(f.widget.Status)
	f.revise(1)
	f.await(outcome.ReasonRenderFailed, "cannot use ***")
	shown += fmt.Sprint(f.widget.Status, f.AwaitEvents(f.widget, corev1.EventTypeWarning, 2), f.operator.Log())
	Must(t, Expect(!strings.Contains(shown, value), "the value is in: %s", shown))
}

func TestPitfall08ReplicasAreCededToAnAutoscaler(t *testing.T) {
	f := prepare(t)
	scaled := phaseline.Child{Ready: running.Ready, Ceded: []string{"spec.replicas"}}
	web := f.deployment("replicas: 5", "")
	f.bringUp(revisions(as(running, web), as(scaled, f.deployment("replicas: 1", "args: [one]")),
		as(scaled, f.deployment("replicas: 1", "args: [two]"))))

	f.revise(1)
	f.awaitField(web, "spec.template.spec.containers.0.args", "[one]")
	Must(t, Same("5", Field(web, "spec.replicas")))

	f.As("autoscaler").Patch(web, `{spec: {replicas: 7}}`)
	f.revise(2)
	f.awaitField(web, "spec.template.spec.containers.0.args", "[two]")
	f.operator.QuietRestart(f.widget)
	f.awaitField(web, "spec.replicas", "7")
}

func TestPitfall09WhatAnOperatorWroteWithUpdateIsTakenOver(t *testing.T) {
	f := prepare(t)
	f.Create(f.widget)
	service := f.object("v1", "Service", "web",
		"metadata: {labels: {stale: x}}\nspec: {ports: [{name: http, port: 80}]}")
	web := f.deployment("", "")
	wanted := as(running, web, f.object("v1", "Service", "web", "spec: {ports: [{name: http, port: 8080}]}"))
	for _, obj := range []client.Object{service, web} {
		obj.SetOwnerReferences([]metav1.OwnerReference{*metav1.NewControllerRef(f.widget, widgetKind)})
		f.As("predecessor").Create(obj)
	}
	f.As("mesh").Patch(service, `{metadata: {annotations: {mesh: "on"}}}`)
	address, template := Field(service, "spec.clusterIP"), Field(web, "spec.template")

	f.startOperator(revisions(wanted))
	f.awaitReady()
	f.Intact(service, web)
	Must(t, Same("8080 <nil> <nil> on", strings.Join([]string{
		Field(service, "spec.ports.0.port"), Field(service, "spec.ports.1"), Field(service, "metadata.labels.stale"),
		Field(service, "metadata.annotations.mesh"),
	}, " ")))
	Must(t, Same(address, Field(service, "spec.clusterIP")))
	Must(t, Same(template, Field(web, "spec.template")))
	Must(t, Same([]string{"phaseline/widget", "mesh"}, managersOf(service)))
	f.operator.QuietRestart(f.widget)
}

var widgetKind = schema.GroupVersionKind{Group: widget.Group, Version: "v1", Kind: "Widget"}

func managersOf(obj client.Object) []string {
	var managers []string
	for _, entry := range obj.GetManagedFields() {
		managers = append(managers, entry.Manager)
	}
	return managers
}

func TestPitfall10AddedFieldsStayOutsideExclusiveSubtrees(t *testing.T) {
	f := prepare(t)
	settings := f.configMap("settings", "x")
	deny := f.object("networking.k8s.io/v1", "NetworkPolicy", "deny", "spec: {podSelector: {}, policyTypes: [Egress]}")
	f.bringUp(revisions(append(managed(settings), as(phaseline.Child{Exclusive: []string{"spec"}}, deny)...)))

	f.Patch(settings, `{data: {added: kept}}`)
	f.Patch(deny, `{metadata: {labels: {added: kept}}, spec: {egress: [{}]}}`)
	f.awaitField(deny, "spec.egress", "<nil>")
	f.operator.QuietRestart(f.widget)
	f.awaitField(deny, "metadata.labels.added", "kept")
	f.awaitField(settings, "data.added", "kept")
}

func TestPitfall11ADefaultedSiblingIsCleared(t *testing.T) {
	f := prepare(t)
	web := f.deployment("", "")
	f.bringUp(revisions(as(running, web), as(running, f.deployment("strategy: {type: Recreate}", ""))))
	f.Get(web)
	f.revise(1)
	f.awaitReady()
	f.Intact(web)
	Must(t, Same("map[type:Recreate]", Field(web, "spec.strategy")))
	f.operator.QuietRestart(f.widget)
}

func TestPitfall12DuplicatesCollapseAndSchemaErrorsStall(t *testing.T) {
	f := prepare(t)
	web := f.deployment("", "env: [{name: A, value: first}, {name: B, value: b}, {name: A, value: last}]")
	f.bringUp(revisions(as(running, web), as(running, f.deployment("replicaz: 2", ""))))
	f.awaitField(web, "spec.template.spec.containers.0.env", "[map[name:B value:b] map[name:A value:last]]")

	f.operator.Take()
	f.revise(1)
	f.await(outcome.ReasonRejected, "Deployment "+f.namespace+"/web", "replicaz")
	f.operator.Settle(f.widget)
	Must(t, Expect(f.isStalled(), "it is not stalled"))
	// The first makes way for the removal of the variables.
	Must(t, Same([]string{"deployments/web", "deployments/web"}, f.written(Write)))
}

func TestPitfall13OnlyAnOptedInValidChangeRecreates(t *testing.T) {
	f := prepare(t)
	recreated := phaseline.Child{Ready: running.Ready, Recreate: true}
	reselected := func(spec string) *unstructured.Unstructured {
		web := f.deployment(spec, "")
		Must(t, unstructured.SetNestedField(web.Object, "front", "spec", "selector", "matchLabels", "tier"))
		return web
	}
	web := f.deployment("", "")
	f.bringUp(revisions(
		as(running, web), as(running, reselected("")), as(recreated, f.deployment("replicas: -1", "")),
		as(recreated, reselected("replicas: -1")), as(recreated, reselected("")),
	))
	f.Get(web)
	for revision, cause := range []string{"field is immutable", "spec.replicas", "spec.replicas"} {
		f.revise(revision + 1)
		f.await(outcome.ReasonRejected, cause)
		f.Intact(web)
	}
	f.revise(4)
	f.AwaitReplaced(web)
	f.awaitReady()
}

func TestPitfall13StatefulSetsAreRecreatedAndClaimsNever(t *testing.T) {
	f := prepare(t)
	recreated := phaseline.Child{Ready: running.Ready, Recreate: true}
	set := func(service string) *unstructured.Unstructured {
		obj := f.deployment("serviceName: "+service, "")
		obj.SetKind("StatefulSet")
		return obj
	}
	claim := func(class string) *unstructured.Unstructured {
		return f.object("v1", "PersistentVolumeClaim", "data",
			"spec: {storageClassName: %s, accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}", class)
	}
	database, data := set("old"), claim("slow")
	f.bringUp(revisions(as(recreated, database, data), as(recreated, set("new"), claim("fast"))))
	f.Intact(database, data)

	f.revise(1)
	f.AwaitReplaced(database)
	f.await(outcome.ReasonRejected, "PersistentVolumeClaim")
	f.Intact(data)
}

func TestPitfall14TheFirstWorkloadKeepsAChild(t *testing.T) {
	f := prepare(t)
	settings := f.configMap("settings", "first")
	f.bringUp(renderFunc(func(_ context.Context, req *request) (phaseline.Desired, error) {
		return phaseline.Desired{Children: as(phaseline.Child{IfExists: phaseline.Adopt},
			f.configMap("settings", req.Object.Name))}, nil
	}))
	second := f.newWidget("second")
	f.Create(second)
	f.awaitOf(second, outcome.ReasonConflict, "ConfigMap "+f.namespace+"/settings", "Widget first")
	f.operator.Quiet(f.widget, second)
	f.awaitField(settings, "data.key", "first")

	f.Delete(f.widget)
	f.awaitOf(second, outcome.ReasonSucceeded)
	f.awaitField(settings, "data.key", "second")
}

func TestPitfall14DuplicatesAreRefusedAndAdoptionIsExplicit(t *testing.T) {
	f := prepare(t)
	theirs, ours := f.configMap("settings", "theirs"), f.configMap("settings", "ours")
	f.Create(theirs)
	f.start(revisions(managed(ours, ours), managed(ours), as(phaseline.Child{IfExists: phaseline.Adopt}, ours)))
	f.await(outcome.ReasonRenderFailed, "ConfigMap "+f.namespace+"/settings is rendered twice")
	f.revise(1)
	f.await(outcome.ReasonConflict, "already exists")
	f.awaitField(theirs, "data.key", "theirs")

	f.revise(2)
	f.awaitReady()
	f.Intact(theirs)
	Must(t, Expect(Field(theirs, "data.key") == "ours" &&
		metav1.IsControlledBy(theirs, f.widget), "it was not adopted: %v", theirs))
}

func TestPitfall15AFightIsSlowedDownAndNamed(t *testing.T) {
	f := prepare(t)
	settings, calm := f.configMap("settings", "ours"), f.configMap("calm", "ours")
	f.bringUp(revisions(managed(settings, calm)))
	f.operator.Take()

	const rounds = 7
	for round := range rounds {
		f.As("rival").Patch(settings, `{data: {key: theirs}}`)
		if round == rounds-1 {
			f.await(outcome.ReasonContested, `manager "rival"`, "data.key")
			f.Patch(calm, `{data: {key: edited}}`)
			f.awaitField(calm, "data.key", "ours")
		}
		// A repair is put off, never dropped.
		f.awaitField(settings, "data.key", "ours")
	}
	f.awaitReady()
	Must(t, Same(rounds, len(f.operator.Take().Matching(Write, "/configmaps/settings"))))
}

func TestPitfall35AnEditedListKeyIsUndone(t *testing.T) {
	f := prepare(t)
	web := f.deployment("", "ports: [{name: http, containerPort: 80}]")
	f.bringUp(revisions(as(running, web)))
	f.Patch(web, `[{op: replace, path: /spec/template/spec/containers/0/ports/0/containerPort, value: 81},
		{op: add, path: /spec/template/spec/containers/0/ports/-, value: {name: debug, containerPort: 9}}]`)
	f.Await(web, func() error {
		ports := Field(web, "spec.template.spec.containers.0.ports")
		return Expect(strings.Contains(ports, "80 name:http") && strings.Contains(ports, "debug") &&
			!strings.Contains(ports, "81"), "ports: %s", ports)
	})
	f.awaitReady()
	f.operator.QuietRestart(f.widget)
}
