package rpaas

import (
	"cmp"
	"context"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"

	"github.com/phaseline/phaseline/apis/extensions/v1alpha1"
	"github.com/phaseline/phaseline/apis/status"
	"github.com/phaseline/phaseline/internal/apply"
	"github.com/phaseline/phaseline/internal/child"
	"github.com/phaseline/phaseline/internal/object"
	"github.com/phaseline/phaseline/internal/outcome"
	"github.com/phaseline/phaseline/internal/readiness"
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
	if due := pod.GetDeletionTimestamp(); due == nil {
		if err := pass.Cluster.Delete(ctx, pod); err != nil {
			return err
		}
		pass.Changed(apply.Deleted, pod)
	} else if deadline := due.Add(r.timeout); pass.Now.Before(deadline) {
		pass.WakeAt(deadline)
	} else {
		return invalid("the earlier Pod %s has not gone within %s", pod.GetName(), r.timeout)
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
