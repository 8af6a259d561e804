package metrics

import (
	"github.com/prometheus/client_golang/prometheus"

	"github.com/phaseline/phaseline/apis/status"
)

var (
	rolloutHalted = factory.NewGaugeVec(prometheus.GaugeOpts{
		Name: "phaseline_rollout_halted",
		Help: "1 for each rollout that has halted, with the first workload that has failed.",
	}, []string{"controller", "input", "workload"})

	rolloutWorkloads = factory.NewGaugeVec(prometheus.GaugeOpts{
		Name: "phaseline_rollout_workloads",
		Help: "The workloads of each unfinished rollout that are updated, waiting or failed.",
	}, []string{"controller", "input", "state"})

	rolloutsWaiting = factory.NewGaugeVec(prometheus.GaugeOpts{
		Name: "phaseline_system_rollouts_waiting",
		Help: "Workloads that wait for their turn in a rollout.",
	}, []string{"controller"})

	rolloutsApplied = factory.NewCounterVec(prometheus.CounterOpts{
		Name: "phaseline_system_rollouts_applied_total",
		Help: "Workloads that have applied the change of a rollout.",
	}, []string{"controller"})
)

// ShowRollout replaces the series of one rollout. One without a State has none.
func ShowRollout(before, after status.Rollout) {
	// A series that stays is never deleted, since a scrape that missed it would restart an alert's time.
	if haltedLabels(before) != haltedLabels(after) {
		labels := haltedLabels(before)
		rolloutHalted.DeleteLabelValues(labels[:]...)
	}
	if after.State == status.RolloutHalted {
		labels := haltedLabels(after)
		rolloutHalted.WithLabelValues(labels[:]...).Set(1)
	}
	for state, count := range map[string]int32{
		"updated": after.Updated, "waiting": after.Waiting, "failed": after.Failed,
	} {
		if after.State == "" {
			rolloutWorkloads.DeleteLabelValues(before.Controller, before.Input.String(), state)
		} else {
			rolloutWorkloads.WithLabelValues(after.Controller, after.Input.String(), state).Set(float64(count))
		}
	}
}

func haltedLabels(r status.Rollout) (labels [3]string) {
	if r.State != status.RolloutHalted || r.FirstFailure == nil {
		return labels
	}
	return [3]string{r.Controller, r.Input.String(), r.FirstFailure.Workload}
}

// AddWaitingForRollouts changes the number of a controller's workloads that wait for their turn.
func AddWaitingForRollouts(controller string, more int) {
	rolloutsWaiting.WithLabelValues(controller).Add(float64(more))
}

// AddAppliedRollouts counts the turns that a controller's workloads have completed.
func AddAppliedRollouts(controller string, more int) {
	rolloutsApplied.WithLabelValues(controller).Add(float64(more))
}
