package engine

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"gomodules.xyz/jsonpatch/v2"
	corev1 "k8s.io/api/core/v1"

	"github.com/phaseline/phaseline/internal/engine/outcome"
	. "github.com/phaseline/phaseline/internal/harness"
)

func TestAChildThatWasPostedIsUpdatedInOneWriteAndLosesDroppedFields(t *testing.T) {
	f := prepare(t)
	const container = "spec.template.spec.containers.0."
	web := f.deployment("", "")
	f.start(revisions(
		managed(f.deployment("", "workingDir: /old, env: [{name: A, value: a}]")),
		managed(f.deployment("", "workingDir: /new, env: [{name: A, value: a}]")),
		managed(f.deployment("", "workingDir: /new")),
	))
	writes := func(method string) int {
		f.operator.Settle(f.widget)
		return len(f.operator.Take().Matching(method, "/deployments/web"))
	}
	f.awaitField(web, container+"workingDir", "/old")
	Must(t, Same(1, writes(http.MethodPost)))

	f.revise(1)
	f.awaitField(web, container+"workingDir", "/new")
	Must(t, Same(1, writes(Write)))

	f.revise(2)
	f.awaitField(web, container+"env", "<nil>")
	Must(t, Same(2, writes(Write)))
	f.awaitField(web, container+"terminationMessagePolicy", "File")
	f.operator.QuietRestart(f.widget)
}

func TestAReplacedListOfAChildThatWasPostedIsRepaired(t *testing.T) {
	f := prepare(t)
	const variable = "spec.template.spec.containers.0.env.0.name"
	web := f.deployment("", "")
	f.start(revisions(managed(f.deployment("", "env: [{name: A, value: a}]"))))
	f.awaitField(web, variable, "A")
	f.Patch(web, `[{op: replace, path: /spec/template/spec/containers/0/env, value: [{name: B}]}]`)
	f.Await(web, func() error { return Mentions(Field(web, "spec.template.spec.containers.0.env"), "name:A") })
}

// Each render has the fields of the one before, or at least no fewer.
func TestAnUpdateOfValuesIsOneWriteAndLeavesTheChildAsANewOneWouldBe(t *testing.T) {
	const name = "{name: POD, valueFrom: {fieldRef: {fieldPath: metadata.%s}}}"
	for title, containers := range map[string][2]string{
		"a string":             {"workingDir: /a", "workingDir: /b"},
		"a string, to nothing": {"workingDir: /a", "workingDir: ''"},
		"true, to false":       {"tty: true", "tty: false"},
		"a quantity":           {"resources: {limits: {cpu: 1000m}}", "resources: {limits: {cpu: 2}}"},
		"an empty map, filled": {"resources: {}", "resources: {limits: {cpu: 1}}"},
		"an atomic list":       {"args: [a, b, c]", "args: [c, a]"},
		"an atomic map":        {"env: [" + fmt.Sprintf(name, "name") + "]", "env: [" + fmt.Sprintf(name, "uid") + "]"},
		"the order of items":   {"env: [{name: A}, {name: B}]", "env: [{name: B}, {name: A}]"},
		"one of two items whose keys differ only in a default": {
			"ports: [{containerPort: 53, name: a}, {containerPort: 53, protocol: UDP, name: b}]",
			"ports: [{containerPort: 53, name: a}, {containerPort: 53, protocol: UDP, name: c}]",
		},
	} {
		t.Run(title, func(t *testing.T) {
			f := prepare(t)
			updated, made := f.deployment("", containers[1]), f.deployment("", containers[1])
			f.bringUp(revisions(as(running, f.deployment("", containers[0])), as(running, updated)))
			f.revise(1)
			f.awaitReady()
			f.operator.Settle(f.widget)
			Must(t, Same([]string{"deployments/web", "deployments/web"}, f.written(Write)))

			made.SetName("new")
			f.Create(made)
			f.Get(updated)
			Must(t, Same(made.Object["spec"], updated.Object["spec"]))
			f.operator.QuietRestart(f.widget)
		})
	}
}

func TestTheRefusalOfANewValueDoesNotQuoteTheSecret(t *testing.T) {
	f := prepare(t)
	secret := func(immutable string) children {
		return managed(f.object("v1", "Secret", "key", "immutable: %s\ndata: {key: c3dvcmRmaXNo}", immutable))
	}
	f.bringUp(revisions(secret("false"), secret("maybe")))
	f.revise(1)
	f.await(outcome.ReasonRejected, "immutable")
	told := fmt.Sprint(f.widget.Status, f.Events(f.widget, corev1.EventTypeWarning), f.operator.Log())
	Must(t, Expect(!strings.Contains(told, "c3dvcmRmaXNo") && !strings.Contains(told, "managedFields"), "%s", told))
}

func TestADefaultThatAWebhookHasChangedIsNeitherDriftNorADroppedField(t *testing.T) {
	f := prepare(t)
	const container = "spec.template.spec.containers.0."
	f.mutateDeployments(
		jsonpatch.NewOperation("add", "/spec/revisionHistoryLimit", 3),
		jsonpatch.NewOperation("add", "/spec/template/metadata/labels/injected", "yes"),
	)
	web := f.deployment("", "workingDir: /new")
	f.bringUp(revisions(as(running, f.deployment("", "workingDir: /old")), as(running, web)))
	f.operator.QuietRestart(f.widget)

	f.revise(1)
	f.awaitField(web, container+"workingDir", "/new")
	f.operator.Settle(f.widget)
	Must(t, Same([]string{"deployments/web"}, f.written(Write)))
	Must(t, Same("3", Field(web, "spec.revisionHistoryLimit")))
}
