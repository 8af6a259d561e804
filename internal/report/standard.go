package report

import (
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/phaseline/phaseline/apis/status"
	"github.com/phaseline/phaseline/internal/outcome"
)

func (r Report) writeStandard(s *status.Standard) {
	s.Progress = r.progress()
	set := func(conditionType string, value metav1.ConditionStatus, message string) {
		meta.SetStatusCondition(&s.Conditions, metav1.Condition{
			Type: conditionType, Status: value, Reason: string(r.Outcome.Reason), Message: message,
			ObservedGeneration: r.Generation, LastTransitionTime: metav1.NewTime(r.Now),
		})
	}

	if r.Ready() {
		set(status.ConditionReady, metav1.ConditionTrue, "All phases are complete")
	} else {
		set(status.ConditionReady, metav1.ConditionFalse, r.Outcome.Message)
	}
	for _, conditionType := range []string{status.ConditionReconciling, status.ConditionStalled} {
		if !r.Ready() && conditionType == r.blockingCondition() {
			set(conditionType, metav1.ConditionTrue, r.Outcome.Message)
		} else {
			meta.RemoveStatusCondition(&s.Conditions, conditionType)
		}
	}

	if len(r.Drift) == 0 {
		meta.RemoveStatusCondition(&s.Conditions, status.ConditionDrifted)
		return
	}
	meta.SetStatusCondition(&s.Conditions, metav1.Condition{
		Type: status.ConditionDrifted, Status: metav1.ConditionTrue, Reason: string(ReasonEdited), Message: r.Drift.String(),
		ObservedGeneration: r.Generation, LastTransitionTime: metav1.NewTime(r.Now),
	})
}

// IsInterim reports whether the workload's status is older than its spec, or was written only to record kinds.
func IsInterim(workload client.Object) bool {
	w, ok := workload.(hasStandard)
	if !ok {
		return false
	}
	ready := meta.FindStatusCondition(w.StandardStatus().Conditions, status.ConditionReady)
	return ready == nil || ready.ObservedGeneration != workload.GetGeneration() || ready.Reason == string(outcome.ReasonRecordingKinds)
}
