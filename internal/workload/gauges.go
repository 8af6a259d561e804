package workload

import (
	"strings"
	"time"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/phaseline/phaseline/internal/engine/metrics"
	"github.com/phaseline/phaseline/internal/engine/outcome"
	"github.com/phaseline/phaseline/internal/engine/report"
)

// The states that the gauges have beside those of an outcome.
const (
	stateReady    = "ready"
	statePaused   = "paused"
	stateDeleting = "deleting"
)

// metricName is the value of the label workload.
func metricName(key client.ObjectKey) string { return strings.TrimPrefix(key.String(), "/") }

// showState brings the gauges up to date with the end of a pass. A source has none, since its parent sums it up.
func (r *Reconciler) showState(pass *Pass, end outcome.Outcome) {
	if end.IsInterim() || pass.InPlan() || pass.Owner.HasParent() {
		return
	}
	last := pass.memory.shown
	next := metrics.Workload{
		Kind: r.gvk.Kind, State: end.State.String(), Reason: end.Reason, NotReadySince: last.NotReadySince,
	}
	switch {
	case pass.Deleting():
		next.State, next.NotReadySince = stateDeleting, pass.Current.GetDeletionTimestamp().Time
	case end.State == outcome.Done:
		next.State, next.NotReadySince = stateReady, time.Time{}
	case end.Reason == outcome.ReasonPaused:
		next.State = statePaused
	case last.State == statePaused:
		// Otherwise the end of a long pause would raise an alert before the workload has had time to turn ready.
		next.NotReadySince = pass.Now
	}
	if next.State != stateReady && next.NotReadySince.IsZero() {
		next.NotReadySince = pass.Now
		// A restart must not silence an alert.
		if since, isKnown := report.NotReadySince(pass.Stored()); isKnown && last.State == "" {
			next.NotReadySince = since
		}
	}
	if next != last {
		pass.memory.shown = next
		metrics.ShowWorkload(r.Kind.Name, metricName(client.ObjectKeyFromObject(pass.Current)), next)
	}
}
