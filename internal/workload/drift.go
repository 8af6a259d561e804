package workload

import (
	"slices"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/phaseline/phaseline/internal/engine/metrics"
	"github.com/phaseline/phaseline/internal/engine/report"
)

// DriftAnnotation has edits to a workload's children reported and left alone, while it is "report".
const DriftAnnotation = "phaseline.io/drift"

// These bound a workload's condition, and its series in the metrics.
const (
	maxEdits       = 20
	maxFieldLength = 256
)

// drift returns the edits that the pass has left alone.
func (p *Pass) drift() report.Drift {
	drift := slices.Clone(p.Drift)
	for id, result := range p.Synced {
		for _, edit := range result.Edits {
			// The key of a list item is a value like any other.
			field := Shorten(p.Secrets.Mask(edit.Field), maxFieldLength)
			drift = append(drift, report.Edit{Child: id, Field: field, Manager: edit.Manager, Added: edit.Added})
		}
	}
	slices.SortFunc(drift, report.Edit.Compare)
	drift = slices.Compact(drift)
	return drift[:min(len(drift), maxEdits)]
}

// showDrift brings the metrics of a workload up to date.
func (r *Reconciler) showDrift(key client.ObjectKey, m *memory, drift report.Drift) {
	if !slices.Equal(m.drift, drift) {
		metrics.ShowDrift(r.Kind.Name, metricName(key), m.drift, drift)
		m.drift = drift
	}
}
