package phases

import (
	"context"
	"fmt"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/phaseline/phaseline/apis/status"
	"github.com/phaseline/phaseline/internal/engine/apply"
	"github.com/phaseline/phaseline/internal/engine/child"
	"github.com/phaseline/phaseline/internal/engine/outcome"
	"github.com/phaseline/phaseline/internal/engine/readiness"
	"github.com/phaseline/phaseline/internal/kube/object"
	"github.com/phaseline/phaseline/internal/workload"
)

// A Job that runs once is known by its name, which changes when it has to run again. The Job itself shows that it has
// run, until its end is in the stored record. Only then does it get its time to live.

// recordDelay is how soon a pass looks whether the record has been stored.
const recordDelay = 200 * time.Millisecond

// settleRuns marks the Jobs that must not be created as synced.
func settleRuns(ctx context.Context, pass *workload.Pass) {
	wanted := map[object.ID]bool{}
	for _, c := range pass.Rendered.Prepared {
		wanted[c.Ref.ID] = true
	}
	for i, c := range pass.Rendered.Prepared {
		if _, settled := pass.Synced[c.Ref.ID]; settled || !c.HasRunName() {
			continue
		}
		r := &run{pass: pass, job: c, wanted: wanted}
		hasEnded, err := r.settle(ctx)
		// Once a Job has been made, it no longer matters that it cannot be rendered.
		isMade := hasEnded || c.Fault != nil && r.live != nil && pass.Owner.Owns(r.live)
		if isMade {
			pass.Rendered.Prepared[i].Fault = nil
		}
		if isMade || err != nil {
			pass.Synced[c.Ref.ID] = apply.Result{Live: r.live, Err: err}
		}
	}
	dropServants(pass)
}

// dropServants leaves out the children that only serve Jobs which have succeeded, so that they are pruned.
func dropServants(pass *workload.Pass) {
	isDue := map[string]bool{}
	for _, c := range pass.Rendered.Prepared {
		if c.Run != "" && !workload.HasSuccessOf(pass.Record.FinishedJobs, c.Ref) {
			isDue[c.ID] = true
		}
	}
	pass.Rendered.Prepared = slices.DeleteFunc(pass.Rendered.Prepared, func(c child.Prepared) bool {
		return len(c.Serves) > 0 && !slices.ContainsFunc(c.Serves, func(id string) bool { return isDue[id] })
	})
}

// run is one such Job in one pass.
type run struct {
	pass   *workload.Pass
	job    child.Prepared
	wanted map[object.ID]bool
	live   *unstructured.Unstructured
}

func (r *run) settle(ctx context.Context) (hasEnded bool, err error) {
	r.live, err = r.pass.Cluster.Child(ctx, r.job.Ref)
	last := r.live
	if last == nil && err == nil {
		last, err = r.pass.Cluster.LastState(ctx, r.job.Ref)
	}
	if err != nil || r.live != nil && !r.pass.Owner.Owns(r.live) {
		return false, err
	}
	if r.live != nil {
		r.pass.Presence[r.job.Ref.ID] = apply.SeenNow
	}

	end, hasEnded := r.end(ctx, last)
	isRetried := end.Failed && end.Attempt != r.pass.Attempt()
	switch {
	case r.live == nil && (!hasEnded || isRetried) && r.mayLackInput():
		return false, outcome.Wait(outcome.ReasonInputMissing, "%s waits for that input", r.job.RenderedID())
	case r.live == nil && (!hasEnded || isRetried):
		return false, r.cancelPredecessors(ctx)
	case !hasEnded:
		return false, nil
	case isRetried:
		return false, r.delete(ctx, r.live)
	case r.live != nil && r.live.GetDeletionTimestamp() != nil:
		r.live = nil
	}
	err = r.letExpire(ctx, end)
	if end.Failed {
		err = outcome.Join(err, readiness.Failed("%s; edit the spec or change the annotation %s to try again",
			end.Message, workload.RetryAnnotation))
	}
	return true, err
}

func (r *run) mayLackInput() bool {
	return r.pass.Rendered.Missing != "" && !slices.Contains(r.pass.Rendered.Suppliers, r.job.RenderedID())
}

// end brings the Job's record up to date with its last state, which may be nil, and returns it.
func (r *run) end(ctx context.Context, last *unstructured.Unstructured) (end status.FinishedJob, hasEnded bool) {
	end, isRecorded := takeRecord(r.pass, r.job.Ref)
	switch {
	case end.Started && last == nil:
		// It may have succeeded, so only a person can say that it should run again.
		end.Started, end.Failed, end.Attempt = false, true, r.pass.Attempt()
		end.Message = fmt.Sprintf("%s has gone, and its end is unknown", r.job.Ref)
	case isRecorded && !end.Started && (!end.Failed || last == nil || last.GetUID() == end.UID):
		// Only a failure is followed by another Job of the same name.
	case last == nil || !r.pass.Owner.Owns(last):
		return status.FinishedJob{}, false
	default:
		end, hasEnded = workload.EndOfJob(last)
		end.Started = !hasEnded
		if end.Failed {
			end.UID, end.Attempt, end.Message = last.GetUID(), r.pass.Attempt(), r.explain(ctx, last)
		}
	}
	// One that was seen to be deleted before its end is made again.
	if !end.Started || r.live != nil && r.live.GetDeletionTimestamp() == nil {
		r.pass.Record.FinishedJobs = append(r.pass.Record.FinishedJobs, end)
	}
	return end, !end.Started
}

// takeRecord removes what is recorded of a Job, and returns it. The parent of a fan-out may have several records, of
// which a success counts most.
func takeRecord(pass *workload.Pass, ref object.Ref) (end status.FinishedJob, isRecorded bool) {
	pass.Record.FinishedJobs = slices.DeleteFunc(pass.Record.FinishedJobs, func(job status.FinishedJob) bool {
		isOfJob := job.Namespace == ref.Namespace && job.Name == ref.Name
		if isOfJob && (!isRecorded || end.Started || end.Failed && !job.Started) {
			end, isRecorded = job, true
		}
		return isOfJob
	})
	return end, isRecorded
}

// explain asks the newest of a failed Job's pods why. They may be gone, or not ours to list.
func (r *run) explain(ctx context.Context, job *unstructured.Unstructured) string {
	message := fmt.Sprintf("%s has failed", r.job.Ref)
	if failure := readiness.FromObject(job); failure != nil {
		message = fmt.Sprintf("%s: %v", r.job.Ref, failure)
	}
	var pods corev1.PodList
	if selector, selects := object.PodSelector(job); selects {
		_ = r.pass.Live().List(ctx, &pods,
			client.InNamespace(job.GetNamespace()), client.MatchingLabelsSelector{Selector: selector})
	}
	slices.SortStableFunc(pods.Items, func(a, b corev1.Pod) int {
		return b.CreationTimestamp.Compare(a.CreationTimestamp.Time)
	})
	for _, pod := range pods.Items {
		if problem := readiness.Diagnose(&pod); outcome.Of(problem).IsFailure() {
			message = fmt.Sprintf("%s; Pod %s: %v", message, pod.Name, problem)
			break
		}
	}
	return r.pass.Publishable(message)
}

// letExpire gives a Job that has ended its time to live, or deletes it.
func (r *run) letExpire(ctx context.Context, end status.FinishedJob) error {
	// A Job that runs on deletion goes with the other children.
	if r.live == nil || r.job.Run == child.OnDelete {
		return nil
	}
	goesAtOnce := end.Failed && r.job.DeleteOnFailure || !end.Failed && r.job.DeleteOnSuccess
	if !goesAtOnce && (r.job.ExpiresAfter == nil || workload.Expires(r.live)) {
		return nil
	}
	if !slices.Contains(r.pass.StoredJobs, end) {
		return outcome.Wait(outcome.ReasonProgressing, "the end of %s is being recorded", r.job.Ref).After(recordDelay)
	}
	if goesAtOnce {
		job := r.live
		r.live = nil
		return r.remove(ctx, job)
	}
	expiring := r.live.DeepCopy()
	if err := unstructured.SetNestedField(expiring.Object, *r.job.ExpiresAfter, child.TimeToLive...); err != nil {
		return err
	}
	_, err := r.pass.Cluster.Change(ctx, r.live, expiring, r.pass.Owner.FieldManager)
	return err
}

// cancelPredecessors deletes the earlier runs that have not ended, so that two never go on at once.
func (r *run) cancelPredecessors(ctx context.Context) error {
	owner := r.pass.Owner
	jobs, err := r.pass.Cluster.Labelled(ctx, r.job.Ref.GVK(), owner.Label)
	for _, job := range jobs {
		isEarlier := owner.RunSeries(job.GetName()) == owner.RunSeries(r.job.Ref.Name) &&
			job.GetNamespace() == r.job.Ref.Namespace && !r.wanted[object.RefTo(job).ID]
		if _, hasEnded := workload.EndOfJob(job); isEarlier && !hasEnded && owner.Owns(job) {
			takeRecord(r.pass, object.RefTo(job))
			err = outcome.Join(err, r.delete(ctx, job))
		}
	}
	return err
}

// delete returns a wait, which the Job's going ends.
func (r *run) delete(ctx context.Context, job *unstructured.Unstructured) error {
	if err := r.remove(ctx, job); err != nil {
		return err
	}
	return outcome.Wait(outcome.ReasonProgressing, "%s is deleted to make way for a new run", object.RefTo(job))
}

func (r *run) remove(ctx context.Context, job *unstructured.Unstructured) error {
	if job.GetDeletionTimestamp() != nil {
		return nil
	}
	err := r.pass.Cluster.Delete(ctx, job)
	if err == nil {
		r.pass.Changed(apply.Deleted, job)
	}
	return err
}

// forgetRuns drops the records of the Jobs that are being pruned.
func forgetRuns(pass *workload.Pass) {
	pass.Record.FinishedJobs = slices.DeleteFunc(pass.Record.FinishedJobs, func(job status.FinishedJob) bool {
		_, isWanted := pass.Synced[object.ID{
			Group: object.Job.Group, Kind: object.Job.Kind, Namespace: job.Namespace, Name: job.Name,
		}]
		return !isWanted && pass.Owner.RunSeries(job.Name) != ""
	})
}
