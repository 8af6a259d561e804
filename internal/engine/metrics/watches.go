package metrics

import (
	"sync"

	"github.com/prometheus/client_golang/prometheus"
	ctrlmetrics "sigs.k8s.io/controller-runtime/pkg/metrics"
)

// Caches says for each kind that it watches whether that fails.
type Caches interface{ FailingWatches() map[string]bool }

// watchCollector asks the caches at each scrape, so that a series ends with its watch.
type watchCollector struct {
	failing *prometheus.Desc
	caches  sync.Map // of Caches to nothing
}

var watches = &watchCollector{failing: prometheus.NewDesc("phaseline_watch_failing",
	"1 while a kind cannot be listed or watched, 0 while it can.", []string{"kind"}, nil)}

func init() { ctrlmetrics.Registry.MustRegister(watches) }

// ShowWatches reports on the caches until hide is called.
func ShowWatches(caches Caches) (hide func()) {
	watches.caches.Store(caches, nil)
	return func() { watches.caches.Delete(caches) }
}

func (w *watchCollector) Describe(out chan<- *prometheus.Desc) { out <- w.failing }

func (w *watchCollector) Collect(out chan<- prometheus.Metric) {
	// A process with several managers must not give a series twice.
	kinds := map[string]bool{}
	for key := range w.caches.Range {
		caches, _ := key.(Caches)
		for kind, fails := range caches.FailingWatches() {
			kinds[kind] = kinds[kind] || fails
		}
	}
	for kind, fails := range kinds {
		out <- prometheus.MustNewConstMetric(w.failing, prometheus.GaugeValue, oneIf(fails), kind)
	}
}
