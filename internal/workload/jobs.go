package workload

import (
	"context"
	"crypto/sha256"
	"fmt"
	"slices"

	batchv1 "k8s.io/api/batch/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/phaseline/phaseline/apis/status"
	"github.com/phaseline/phaseline/internal/engine/child"
	"github.com/phaseline/phaseline/internal/engine/outcome"
	"github.com/phaseline/phaseline/internal/engine/readiness"
	"github.com/phaseline/phaseline/internal/kube/object"
)

// A Job with a time to live is deleted when it has finished, and only the record keeps it from running again.
// So every pass looks for its end, also one that is paused, waits or fails before it has a render.

// RetryAnnotation has the failed Jobs of a workload run again whenever its text changes.
const RetryAnnotation = "phaseline.io/retry"

// Attempt changes with all that has a failed Job tried again.
func (p *Pass) Attempt() string {
	retry := sha256.Sum256([]byte(p.Object.GetAnnotations()[RetryAnnotation]))
	return fmt.Sprintf("%d-%.4x", p.Object.GetGeneration(), retry)
}

var jobKind = batchv1.SchemeGroupVersion.WithKind(object.Job.Kind)

// Expires reports whether obj is a Job with a time to live.
func Expires(obj *unstructured.Unstructured) bool {
	_, found, _ := unstructured.NestedFieldNoCopy(obj.Object, child.TimeToLive...)
	return found && obj.GroupVersionKind().GroupKind() == object.Job
}

// EndOfJob says how a Job has ended, by its last state.
func EndOfJob(last *unstructured.Unstructured) (job status.FinishedJob, finished bool) {
	last = last.DeepCopy()
	last.SetDeletionTimestamp(nil)
	state := outcome.Of(readiness.Check(last, nil)).State
	job = status.FinishedJob{Namespace: last.GetNamespace(), Name: last.GetName(), Digest: child.DigestOf(last)}
	job.Failed = state == outcome.Stalled
	return job, state != outcome.Waiting
}

// SettleJobs is for a step that has brought the record of finished Jobs up to date. jobs are those that may yet expire.
func (p *Pass) SettleJobs(jobs []object.Ref) { p.memory.jobs, p.hasSettledJobs = jobs, true }

// FollowJobs records the Jobs that have finished, unless a step has. A read that fails loses nothing: the pass has
// asked for that cache all the same, and its recovery requeues the workload.
func (p *Pass) FollowJobs(ctx context.Context) {
	isJob := func(gvk schema.GroupVersionKind) bool { return gvk.GroupKind() == object.Job }
	if p.hasSettledJobs || p.Deleting() || !slices.ContainsFunc(p.Inventory().Kinds, isJob) {
		return
	}
	jobs := p.memory.jobs
	labelled, _ := p.Cluster.Labelled(ctx, jobKind, p.Owner.Label)
	for _, job := range labelled {
		// One that runs once is recorded before it may expire.
		mayExpire := Expires(job) && p.Owner.RunSeries(job.GetName()) == ""
		if ref := object.RefTo(job); mayExpire && p.Owner.Wrote(job) && !slices.Contains(jobs, ref) {
			jobs = append(jobs, ref)
		}
	}
	p.memory.jobs = slices.DeleteFunc(jobs, func(ref object.Ref) bool {
		// The last state of a deleted Job is kept for those who read it by name.
		last, err := p.Cluster.Child(ctx, ref)
		if last == nil && err == nil {
			last, err = p.Cluster.LastState(ctx, ref)
		}
		if last == nil {
			return err == nil
		}
		if job, finished := EndOfJob(last); finished {
			recordJob(&p.Record, job)
		}
		return false
	})
}

func recordJob(record *status.Record, job status.FinishedJob) {
	if slices.Contains(record.FinishedJobs, job) {
		return
	}
	record.FinishedJobs = append(slices.DeleteFunc(record.FinishedJobs, func(other status.FinishedJob) bool {
		return other.Namespace == job.Namespace && other.Name == job.Name
	}), job)
}

// storedJobs reads the stored record only if there is a Job to look for, which most workloads never have.
func (k *Kind) storedJobs(workload *unstructured.Unstructured, known status.Record) []status.FinishedJob {
	if len(known.FinishedJobs) == 0 {
		return nil
	}
	return k.RecordOf(workload).FinishedJobs
}
