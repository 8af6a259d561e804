package rpaas

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"

	"github.com/phaseline/phaseline/apis/extensions/v1alpha1"
	"github.com/phaseline/phaseline/apis/status"
	"github.com/phaseline/phaseline/internal/apply"
	"github.com/phaseline/phaseline/internal/child"
	"github.com/phaseline/phaseline/internal/object"
	"github.com/phaseline/phaseline/internal/outcome"
	"github.com/phaseline/phaseline/internal/readiness"
	"github.com/phaseline/phaseline/internal/report"
	"github.com/phaseline/phaseline/internal/workload"
)

const reasonInvalid outcome.Reason = "Invalid"

func invalid(format string, args ...any) error { return outcome.Stall(reasonInvalid, format, args...) }

// prepare renders, and removes a pod that checks something else, before its config is replaced.
func (r *RpaasValidationReconciler) prepare(ctx context.Context, pass *validationPass) error {
	if err := cmp.Or(r.giveUp(pass), pass.Render(ctx)); err != nil || isFinished(pass.Object) {
		return err
	}
	pod, err := pass.Applier().Find(ctx, child.Planned{Ref: object.NewRef(podKind, trialKey(pass.Object))})
	if pod == nil || !pass.Owner.IsReferencedBy(pod) || pass.Facts == trial(pod.GetAnnotations()[validationHashAnnotation]) {
		return err
	}
	if pod.GetDeletionTimestamp() == nil {
		if err := pass.Cluster.Delete(ctx, pod); err != nil {
			return err
		}
		pass.Changed(apply.Deleted, pod)
	}
	return cmp.Or(pass.Cluster.AwaitUnlabelled(ctx, pod), readiness.Terminating(object.RefTo(pod).ID))
}

// giveUp ends a validation whose passes have been failing, as for a quota, for all the time that a pod would have had.
func (r *RpaasValidationReconciler) giveUp(pass *validationPass) error {
	stuck := meta.FindStatusCondition(pass.Object.Status.Conditions, status.ConditionReconciling)
	if isFinished(pass.Object) || stuck == nil || stuck.ObservedGeneration != pass.Object.Generation ||
		!slices.Contains([]outcome.Reason{outcome.ReasonFailed, outcome.ReasonForbidden}, outcome.Reason(stuck.Reason)) {
		return nil
	}
	if deadline := stuck.LastTransitionTime.Add(r.timeout); pass.Now.Before(deadline) {
		pass.WakeAt(deadline)
		return nil
	}
	return invalid("no pod could be run within %s: %s", r.timeout, stuck.Message)
}

// judge returns nil for a spec that is valid, and stalls for one that is not.
func (r *RpaasValidationReconciler) judge(_ context.Context, pass *validationPass) error {
	if v := pass.Object; isFinished(v) {
		return standingVerdict(v)
	}
	pod := &corev1.Pod{}
	if err := object.Into(pass.Synced[object.NewRef(podKind, trialKey(pass.Object)).ID].Live, pod); err != nil {
		return err
	}
	if err := failureOf(pod); err != nil || pod.Status.Phase == corev1.PodSucceeded {
		return err
	}
	if left := pod.CreationTimestamp.Add(r.timeout).Sub(pass.Now); left > 0 {
		return outcome.Wait(outcome.ReasonProgressing, "Pod %s has not finished", pod.Name).After(left)
	}
	return invalid("Pod %s has not finished within %s%s", pod.Name, r.timeout, obstacleOf(pod))
}

// standingVerdict repeats the verdict, under the reason that it was first given for.
func standingVerdict(v *v1alpha1.RpaasValidation) error {
	if *v.Status.Valid {
		return nil
	}
	reason := reasonInvalid
	if stalled := meta.FindStatusCondition(v.Status.Conditions, status.ConditionStalled); stalled != nil {
		reason = outcome.Reason(stalled.Reason)
	}
	return outcome.Stall(reason, "%s", v.Status.Error)
}

func failureOf(pod *corev1.Pod) error {
	for _, c := range pod.Status.InitContainerStatuses {
		if end := c.State.Terminated; end != nil && end.ExitCode != 0 && !isSidecar(pod, c.Name) {
			return invalid("init container %s failed: %s", c.Name, causeOf(end))
		}
	}
	for _, c := range pod.Status.ContainerStatuses {
		if end := c.State.Terminated; end != nil && c.Name == validationContainer && (end.ExitCode != 0 || pod.Status.Phase == corev1.PodFailed) {
			return invalid("%s", causeOf(end))
		}
	}
	if pod.Status.Phase == corev1.PodFailed {
		return invalid("Pod %s failed: %s", pod.Name, cmp.Or(pod.Status.Message, pod.Status.Reason, "it gives no reason"))
	}
	return nil
}

// isSidecar reports whether an init container runs until the pod ends, and is then killed.
func isSidecar(pod *corev1.Pod, name string) bool {
	return slices.ContainsFunc(pod.Spec.InitContainers, func(c corev1.Container) bool {
		return c.Name == name && c.RestartPolicy != nil && *c.RestartPolicy == corev1.ContainerRestartPolicyAlways
	})
}

func causeOf(end *corev1.ContainerStateTerminated) string {
	return cmp.Or(end.Message, strings.TrimSpace(fmt.Sprintf("exit status %d %s", end.ExitCode, end.Reason)))
}

// obstacleOf returns what a pod says that it waits for, as the end of a sentence.
func obstacleOf(pod *corev1.Pod) string {
	for _, c := range slices.Concat(pod.Status.InitContainerStatuses, pod.Status.ContainerStatuses) {
		if waiting := c.State.Waiting; waiting != nil {
			return ": " + cmp.Or(waiting.Message, waiting.Reason)
		}
	}
	for _, condition := range pod.Status.Conditions {
		if condition.Type == corev1.PodScheduled && condition.Status == corev1.ConditionFalse {
			return ": " + condition.Message
		}
	}
	return ""
}

// verdict is what the status needs beside the end of the pass.
type verdict struct {
	// isNew is false while the last one, on that generation, stands.
	isNew      bool
	generation int64
	hash       string
}

// conclude makes a verdict of the end of a pass. The pod goes in the next one, once the status has it.
func conclude(_ context.Context, pass *validationPass, progress workload.Progress) error {
	v := pass.Object
	hash, _ := pass.Facts.(trial)
	pass.Facts = verdict{generation: v.Status.ObservedGeneration}
	if state := outcome.Of(progress.Err).State; !isFinished(v) && (state == outcome.Done || state == outcome.Stalled) {
		pass.Facts = verdict{isNew: true, generation: v.Generation, hash: cmp.Or(string(hash), revisionHash(v.Spec))}
		pass.WakeAt(pass.Now)
	}
	return nil
}

func (validation) ReportStatus(v *v1alpha1.RpaasValidation, r report.Report) {
	found, _ := r.Facts.(verdict)
	if v.Status.ObservedGeneration = found.generation; found.isNew {
		v.Status.Valid, v.Status.Error, v.Status.RevisionHash = new(r.Ready()), r.Outcome.Message, found.hash
	}
}
