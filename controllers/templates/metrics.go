package templates

import (
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
	ctrlmetrics "sigs.k8s.io/controller-runtime/pkg/metrics"
)

var (
	templateRuns = newRuns("template", "Passes over one source of a Template")
	restRuns     = newRuns("rest", "Calls of a REST")
)

// runs counts for each object of one kind, under the original operator's names.
type runs struct {
	all, succeeded, failed *prometheus.CounterVec
}

func newRuns(kind, help string) runs {
	counter := func(suffix, help string) *prometheus.CounterVec {
		return promauto.With(ctrlmetrics.Registry).NewCounterVec(prometheus.CounterOpts{Name: "template_operator_" + kind + suffix, Help: help}, []string{kind})
	}
	return runs{counter("_count", help+"."), counter("_success", help+" that did not fail."), counter("_failed", help+" that failed.")}
}

func (r runs) count(name string, failed bool) {
	r.all.WithLabelValues("/" + name).Inc()
	if failed {
		r.failed.WithLabelValues("/" + name).Inc()
	} else {
		r.succeeded.WithLabelValues("/" + name).Inc()
	}
}

func (r runs) forget(name string) {
	for _, counter := range []*prometheus.CounterVec{r.all, r.succeeded, r.failed} {
		counter.DeleteLabelValues("/" + name)
	}
}
