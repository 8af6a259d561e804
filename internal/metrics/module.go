package metrics

import (
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
	ctrlmetrics "sigs.k8s.io/controller-runtime/pkg/metrics"
)

var heldBack = promauto.With(ctrlmetrics.Registry).NewGaugeVec(prometheus.GaugeOpts{
	Name: "phaseline_module_held_back",
	Help: "1 while a module does not start, because the operator that it replaces may still be running.",
}, []string{"module"})

// ShowHeldBack says whether a module is kept from starting.
func ShowHeldBack(module string, held bool) {
	value := 0.0
	if held {
		value = 1
	}
	heldBack.WithLabelValues(module).Set(value)
}
