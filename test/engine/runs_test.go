package engine

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"

	batchv1 "k8s.io/api/batch/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/phaseline/phaseline/internal/engine/outcome"
	. "github.com/phaseline/phaseline/internal/harness"
	"github.com/phaseline/phaseline/pkg/phaseline"
)

var inBackground = client.PropagationPolicy(metav1.DeletePropagationBackground)

// migrating renders a Job, a ConfigMap "app" that comes after it, and one "other" that does not.
func (f *fixture) migrating(run phaseline.Run, jobSpec string) renderFunc {
	return func(_ context.Context, req *request) (phaseline.Desired, error) {
		revision := fmt.Sprint(req.Object.Spec.Revision)
		job := f.job(jobSpec)
		job.SetLabels(map[string]string{"revision": revision})
		return phaseline.Desired{Children: children{
			{Object: f.configMap("app", revision), After: []string{"migrate"}},
			{Object: job, ID: "migrate", Run: run},
			{Object: f.configMap("other", revision)},
			{Object: f.configMap("of-"+revision, "")},
		}}, nil
	}
}

// awaitJob returns the Job of a revision, unless that is one of the earlier ones.
func (f *fixture) awaitJob(revision string, earlier ...*batchv1.Job) (job *batchv1.Job) {
	f.T.Helper()
	Eventually(f.T, func() error {
		var jobs batchv1.JobList
		f.List(&jobs, client.InNamespace(f.namespace), client.MatchingLabels{"revision": revision})
		for _, found := range jobs.Items {
			if !slices.ContainsFunc(earlier, func(other *batchv1.Job) bool { return other.UID == found.UID }) {
				job = &found
				return nil
			}
		}
		return fmt.Errorf("revision %s has no new Job", revision)
	})
	return job
}

func (f *fixture) fail(job *batchv1.Job) {
	f.T.Helper()
	f.PatchStatus(job, `{status: {startTime: "2020-01-01T00:00:00Z", failed: 1, conditions: [
		{type: FailureTarget, status: "True", reason: BackoffLimitExceeded},
		{type: Failed, status: "True", reason: BackoffLimitExceeded}]}}`)
}

func (f *fixture) jobCount() int {
	var jobs batchv1.JobList
	f.List(&jobs, client.InNamespace(f.namespace))
	return len(jobs.Items)
}

func TestAChildKeepsItsOldSpecUntilTheJobBeforeItHasSucceeded(t *testing.T) {
	f := prepare(t)
	app, other, old := f.configMap("app", ""), f.configMap("other", ""), f.configMap("of-0", "")
	f.start(f.migrating(phaseline.OnChange, ""))
	f.await(outcome.ReasonProgressing, "ConfigMap "+f.namespace+"/app waits for migrate")
	f.absent(app)
	first := f.awaitJob("0")
	f.finish(first)
	f.awaitReady()

	f.revise(1)
	second := f.awaitJob("1")
	f.await(outcome.ReasonProgressing, "waits for migrate", second.Name)
	f.Patch(other, `{data: {key: edited}}`)
	f.awaitField(other, "data.key", "1")
	f.operator.QuietRestart(f.widget)
	f.awaitField(app, "data.key", "0")
	f.Get(old)

	f.finish(second)
	f.awaitReady()
	f.awaitField(app, "data.key", "1")
	f.absent(first, old)
	Must(t, Same(1, len(f.widget.Status.FinishedJobs)))
}

func TestAChildAtItsSpecIsRepairedWhileTheOneBeforeItIsNotReady(t *testing.T) {
	f := prepare(t)
	first, second := f.configMap("first", "a"), f.configMap("second", "b")
	f.bringUp(revisions(children{
		{Object: first.DeepCopy(), ID: "first", ReadyWhen: "!has(self.data.broken)"},
		{Object: second.DeepCopy(), After: []string{"first"}},
	}))
	f.Patch(first, `{data: {broken: "yes"}}`)
	f.await(outcome.ReasonProgressing)
	f.Patch(second, `{data: {key: edited}}`)
	f.awaitField(second, "data.key", "b")
}

func TestAFailedJobStallsWithItsPodsReasonUntilItIsRetried(t *testing.T) {
	f := prepare(t)
	f.start(f.migrating(phaseline.OnChange, ""))
	job := f.awaitJob("0")
	pod := f.object("v1", "Pod", "work", "spec: {containers: [{name: work, image: work}]}")
	pod.SetLabels(job.Spec.Selector.MatchLabels)
	f.Await(f.account("default"))
	f.Create(pod)
	f.PatchStatus(pod, `{status: {phase: Failed, containerStatuses: [{name: work, image: work, imageID: "",
		ready: false, restartCount: 0, state: {terminated: {exitCode: 137, reason: OOMKilled, message: hunter2}}}]}}`)
	f.fail(job)
	f.await(outcome.ReasonChildFailed, "BackoffLimitExceeded", "137: OOMKilled", phaseline.RetryAnnotation)
	Must(t, Expect(f.isStalled() && !strings.Contains(fmt.Sprint(f.widget.Status), "hunter2"), "%+v", f.widget.Status))

	// Neither its deletion nor a restart is a reason to try again.
	f.Delete(job, inBackground)
	f.operator.Settle(f.widget)
	f.operator.QuietRestart(f.widget)
	Must(t, Same(0, f.jobCount()))

	f.Patch(f.widget, `{metadata: {annotations: {phaseline.io/retry: "1"}}}`)
	second := f.awaitJob("0", job)
	f.fail(second)
	Eventually(t, func() error { f.Get(f.widget); return Same(second.UID, f.widget.Status.FinishedJobs[0].UID) })
	f.Patch(f.widget, `{metadata: {annotations: {phaseline.io/retry: "2"}}}`)
	f.finish(f.awaitJob("0", job, second))
	f.awaitReady()
}

func TestAJobGetsItsTimeToLiveOnlyOnceItsEndIsStored(t *testing.T) {
	f := prepare(t)
	f.start(f.migrating(phaseline.OnChange, "ttlSecondsAfterFinished: 0"))
	job := f.awaitJob("0")
	Must(t, Expect(job.Spec.TTLSecondsAfterFinished == nil, "it could expire while the operator is down"))
	f.finish(job)
	f.Await(job, func() error { return Expect(job.Spec.TTLSecondsAfterFinished != nil, "it never expires") })

	f.operator.Stop()
	f.Delete(job, inBackground)
	f.operator.Start()
	f.awaitReady()
	f.operator.Settle(f.widget)
	Must(t, Same(0, f.jobCount()))
}

func TestAJobThatVanishesUnseenIsNotRunAgainUnasked(t *testing.T) {
	f := prepare(t)
	f.start(f.migrating(phaseline.OnChange, ""))
	seen := f.awaitJob("0")
	f.operator.Settle(f.widget)
	f.Delete(seen, inBackground)
	unseen := f.awaitJob("0", seen)
	f.operator.Settle(f.widget)

	f.operator.Stop()
	f.finish(unseen)
	f.Delete(unseen, inBackground)
	f.operator.Start()
	f.await(outcome.ReasonChildFailed, "its end is unknown")
	Must(t, Same(0, f.jobCount()))
}

func TestANewRunEndsTheOneBeforeIt(t *testing.T) {
	f := prepare(t)
	f.start(f.migrating(phaseline.OnChange, ""))
	first := f.awaitJob("0")
	f.revise(1)
	second := f.awaitJob("1")
	f.absent(first)
	f.revise(0)
	f.finish(f.awaitJob("0", first))
	f.awaitReady()
	f.absent(second)
}

func TestAJobThatRunsOnCreateIgnoresLaterChanges(t *testing.T) {
	f := prepare(t)
	f.start(f.migrating(phaseline.OnCreate, ""))
	job := f.awaitJob("0")
	f.finish(job)
	f.awaitReady()
	f.Delete(job, inBackground)
	f.revise(1)
	f.awaitField(f.configMap("app", ""), "data.key", "1")
	f.awaitReady()
	Must(t, Same(0, f.jobCount()))
}

func (f *fixture) backingUp(data *unstructured.Unstructured) renderFunc {
	job := f.job("")
	job.SetLabels(map[string]string{"revision": "last"})
	return revisions(children{{Object: job, Run: phaseline.OnDelete}, {Object: data.DeepCopy()}})
}

func TestAJobRunsOnDeletionBeforeTheChildrenGo(t *testing.T) {
	f := prepare(t)
	data := f.configMap("data", "")
	f.bringUp(f.backingUp(data))
	Must(t, Same(0, f.jobCount()))

	f.Delete(f.widget)
	failed := f.awaitJob("last")
	f.fail(failed)
	f.await(outcome.ReasonChildFailed, "remove the finalizer phaseline.io/on-delete")
	f.Patch(f.widget, `{metadata: {annotations: {phaseline.io/retry: "1"}}}`)
	job := f.awaitJob("last", failed)
	f.operator.Restart()
	f.operator.Settle(f.widget)
	f.Get(data)

	f.operator.Take()
	f.finish(job)
	f.AwaitGone(f.widget, data, job)
	Must(t, Same(nil, f.written(Write)))
}

func TestAJobThatHasBeenMadeNoLongerNeedsItsInputs(t *testing.T) {
	f := prepare(t)
	data := f.configMap("data", "")
	f.bringUp(renderFunc(func(ctx context.Context, req *request) (phaseline.Desired, error) {
		desired, _ := f.backingUp(data)(ctx, req)
		live, err := req.LiveChild(ctx, desired.Children[1])
		if live == nil {
			desired.Children[0].Fault = phaseline.Wait(phaseline.ReasonInputMissing, "the data is not there")
		}
		return desired, err
	}))
	f.Delete(f.widget)
	job := f.awaitJob("last")
	f.Delete(data)
	f.operator.Settle(f.widget)
	f.finish(job)
	f.AwaitGone(f.widget, job)
}

func TestAJobThatRunsOnDeletionDoesNotHoldItsNamespace(t *testing.T) {
	f := prepare(t)
	f.bringUp(f.backingUp(f.configMap("data", "")))
	f.Delete(Namespace(f.namespace))
	f.AwaitGone(f.widget)
}

func TestAnOrderThatCannotBeKeptFailsTheRender(t *testing.T) {
	f := prepare(t)
	a, b := f.configMap("a", ""), f.configMap("b", "")
	f.start(revisions(
		children{{Object: a, ID: "migrate"}, {Object: b, After: []string{"migrat"}}},
		children{{Object: a, ID: "a", After: []string{"b"}}, {Object: b, ID: "b", After: []string{"a"}}},
		children{{Object: a, Run: phaseline.OnChange}},
		children{{Object: f.job(""), ID: "last", Run: phaseline.OnDelete}, {Object: b, After: []string{"last"}}},
	))
	for revision, cause := range []string{`did you mean "migrate"`, "cycle", "only a Job", "runs only when"} {
		f.revise(revision)
		f.await(outcome.ReasonRenderFailed, cause)
	}
	f.absent(a, b)
}
