package report

import (
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/phaseline/phaseline/apis/status"
)

func (r Report) writeStandard(s *status.Standard) {
	s.Progress = r.progress()
	set := func(conditionType string, value metav1.ConditionStatus, reason, message string) {
		meta.SetStatusCondition(&s.Conditions, metav1.Condition{
			Type: conditionType, Status: value, Reason: reason, Message: message,
			ObservedGeneration: r.Generation, LastTransitionTime: metav1.NewTime(r.Now),
		})
	}
	setIf := func(holds bool, conditionType, reason, message string) {
		if holds {
			set(conditionType, metav1.ConditionTrue, reason, message)
		} else {
			meta.RemoveStatusCondition(&s.Conditions, conditionType)
		}
	}

	if r.Ready() {
		set(status.ConditionReady, metav1.ConditionTrue, r.Outcome.Reason, "All phases are complete")
	} else {
		set(status.ConditionReady, metav1.ConditionFalse, r.Outcome.Reason, r.Outcome.Message)
	}
	for _, blocking := range []string{status.ConditionReconciling, status.ConditionStalled} {
		setIf(!r.Ready() && blocking == r.blockingCondition(), blocking, r.Outcome.Reason, r.Outcome.Message)
	}
	setIf(len(r.Drift) > 0, status.ConditionDrifted, ReasonEdited, r.Drift.String())
	if turn := r.Record.RolloutTurn; turn != nil {
		set(status.ConditionUpToDate, metav1.ConditionFalse, turn.Reason, turn.Message)
	} else {
		meta.RemoveStatusCondition(&s.Conditions, status.ConditionUpToDate)
	}
}
