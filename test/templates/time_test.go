package templates

import (
	"testing"
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	. "github.com/phaseline/phaseline/internal/harness"
)

func TestTheTimeMovesOncePerResync(t *testing.T) {
	const resync = 700 * time.Millisecond
	f := prepare(t)
	f.operator.Limits.Resync = resync
	f.defineApps()
	f.app("one", "{}")
	f.template("clock-NS", fromApps+`resources:
- {apiVersion: v1, kind: ConfigMap, metadata: {name: c},
  data: {at: '{{ now.UnixNano }}', both: '{{ now }} {{ uuidv4 }}'}}`)
	began := time.Now()
	stamped := f.configMap("c")
	seen := map[string]bool{}
	f.operator.Start()
	f.Await(stamped, func() error {
		seen[Field(stamped, "data.at")], seen[Field(stamped, "data.both")] = true, true
		// Each of these brings a pass.
		f.Patch(stamped, `{metadata: {annotations: {requeue: "%d"}}}`, time.Now().UnixNano())
		return Expect(len(seen) >= 6, "the time stands still: %v", seen)
	})
	writes := len(f.operator.Take().Matching(Write, "/configmaps/c"))
	most := 2 * int(time.Since(began)/resync+1)
	Must(t, Expect(writes <= most, "%d writes, where even conflicts explain only %d", writes, most))
}

func TestAJobThatExpiresWhileItsTemplateIsPausedDoesNotRunAgain(t *testing.T) {
	f := start(t)
	f.defineApps()
	template := f.template("jobs-NS", fromApps+`allowSourcePause: true
resources: [{apiVersion: batch/v1, kind: Job, metadata: {name: "{{ .metadata.name }}"},
  spec: {ttlSecondsAfterFinished: 0, template: {spec: {restartPolicy: Never, containers: [{name: c, image: c}]}}}}]`)
	const pause, resume = `{metadata: {annotations: {phaseline.io/paused: "true"}}}`, `{metadata: {annotations: null}}`
	expire := func(job *unstructured.Unstructured, recorded int) {
		f.PatchStatus(job,
			`{status: {startTime: "2020-01-01T00:00:00Z", completionTime: "2020-01-01T00:01:00Z", succeeded: 1,
			conditions: [{type: SuccessCriteriaMet, status: "True"}, {type: Complete, status: "True"}]}}`)
		f.Run("delete", "job", "-n", f.ns, job.GetName())
		f.Await(template, func() error { return Same(recorded, len(template.Status.FinishedJobs)) })
	}
	app := f.app("one", "{}")
	one := f.object("batch/v1", "Job", "one", "")
	two := f.object("batch/v1", "Job", "two", "")
	f.Await(one)
	f.Patch(app, pause)
	f.await(template, "Paused")
	expire(one, 1)
	f.Patch(app, resume)
	f.awaitReady(template, 1)

	f.app("two", "{}")
	f.Await(two)
	f.Patch(template, pause)
	f.await(template, "Paused")
	expire(two, 2)
	f.operator.Restart()
	f.Patch(template, resume)
	f.awaitReady(template, 2)
	f.absent(one, two)
}
