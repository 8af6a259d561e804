package report

import (
	"time"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/phaseline/phaseline/apis/status"
)

// NotReadySince returns what the status says of when the workload ceased to be ready. A status with an entry for each
// phase has only the time of its last new message, which may be later.
func NotReadySince(workload runtime.Object) (since time.Time, isKnown bool) {
	switch w := workload.(type) {
	case hasStandard:
		ready := meta.FindStatusCondition(w.StandardStatus().Conditions, status.ConditionReady)
		if ready != nil && ready.Status != metav1.ConditionTrue {
			since = ready.LastTransitionTime.Time
		}
	case hasPhased:
		for _, entry := range w.PhasedStatus().Conditions {
			if entry.Type == status.ConditionReady && entry.Status != metav1.ConditionTrue {
				since, _ = time.Parse(time.RFC3339, entry.LastModified) // A garbled time is an unknown one.
			}
		}
	}
	return since, !since.IsZero()
}
