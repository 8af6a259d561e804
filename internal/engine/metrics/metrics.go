// Package metrics holds the engine's metrics. They are served beside controller-runtime's.
package metrics

import (
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
	ctrlmetrics "sigs.k8s.io/controller-runtime/pkg/metrics"

	"github.com/phaseline/phaseline/internal/engine/outcome"
	"github.com/phaseline/phaseline/internal/engine/report"
)

var (
	factory = promauto.With(ctrlmetrics.Registry)

	phaseDuration = factory.NewHistogramVec(prometheus.HistogramOpts{
		Name:    "phaseline_phase_duration_seconds",
		Help:    "How long each phase took.",
		Buckets: prometheus.ExponentialBuckets(0.001, 4, 10),
	}, []string{"controller", "phase"})

	phaseOutcomes = factory.NewCounterVec(prometheus.CounterOpts{
		Name: "phaseline_phase_outcomes_total",
		Help: "How each phase ended: done, waiting, stalled, superseded or failed.",
	}, []string{"controller", "phase", "outcome"})

	applies = factory.NewCounterVec(prometheus.CounterOpts{
		Name: "phaseline_applies_total",
		Help: "Children whose apply was made, was skipped because nothing differed, or was blocked.",
	}, []string{"controller", "result"})
)

// ObservePhase records one run of a phase.
func ObservePhase(controller, phase string, state outcome.State, took time.Duration) {
	phaseDuration.WithLabelValues(controller, phase).Observe(took.Seconds())
	phaseOutcomes.WithLabelValues(controller, phase, state.String()).Inc()
}

// ObserveApply records the sync of one child.
func ObserveApply(controller string, wrote bool, err error) {
	result := "skipped"
	if err != nil {
		result = "blocked"
	} else if wrote {
		result = "made"
	}
	applies.WithLabelValues(controller, result).Inc()
}

var driftedFields = factory.NewGaugeVec(prometheus.GaugeOpts{
	Name: "phaseline_drifted_fields",
	Help: "1 for each field of a child that somebody has edited, and that is left alone as its workload asks.",
}, []string{"controller", "workload", "child", "field", "manager"})

// ShowDrift replaces the series of one workload.
func ShowDrift(controller, workload string, before, after report.Drift) {
	for _, e := range before {
		driftedFields.DeleteLabelValues(controller, workload, e.Child.String(), e.Field, e.Manager)
	}
	for _, e := range after {
		driftedFields.WithLabelValues(controller, workload, e.Child.String(), e.Field, e.Manager).Set(1)
	}
}
