package engine

import (
	"net/http"
	"testing"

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
