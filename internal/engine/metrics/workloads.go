package metrics

import (
	"cmp"
	"slices"
	"sync"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	ctrlmetrics "sigs.k8s.io/controller-runtime/pkg/metrics"
)

// These keep the number of series from growing with the fleet.
const (
	// maxNamed is how many workloads of one state and reason are named: those that have not been ready for longest.
	maxNamed = 10
	// maxReasons guards against a kind that makes its reasons of data. Further ones count as otherReason.
	maxReasons  = 40
	otherReason = "Other"
)

// Workload is how one workload fares.
type Workload struct {
	Kind, State, Reason string
	// NotReadySince is zero for one that is ready.
	NotReadySince time.Time
}

// fleet works its series out at each scrape, so that a pass only has to set one entry.
type fleet struct {
	counts, ages *prometheus.Desc

	mu          sync.Mutex
	controllers map[string]*controllerFleet
}

type controllerFleet struct {
	workloads map[string]Workload
	reasons   []string
}

var workloads = newFleet()

func init() { ctrlmetrics.Registry.MustRegister(workloads) }

func newFleet() *fleet {
	return &fleet{
		counts: prometheus.NewDesc("phaseline_workloads", "Workloads by how their last pass has ended.",
			[]string{"controller", "kind", "state", "reason"}, nil),
		ages: prometheus.NewDesc("phaseline_workload_not_ready_seconds",
			"How long a workload has not been ready, for the ten longest of each state and reason.",
			[]string{"controller", "kind", "state", "reason", "workload"}, nil),
		controllers: map[string]*controllerFleet{},
	}
}

// ShowWorkload replaces what is known of a workload.
func ShowWorkload(controller, name string, w Workload) { workloads.show(controller, name, w) }

// HideWorkload is for a workload that has gone, or that the process no longer works on.
func HideWorkload(controller, name string) { workloads.hide(controller, name) }

func (f *fleet) show(controller, name string, w Workload) {
	f.mu.Lock()
	defer f.mu.Unlock()
	c := f.controllers[controller]
	if c == nil {
		c = &controllerFleet{workloads: map[string]Workload{}}
		f.controllers[controller] = c
	}
	switch {
	case slices.Contains(c.reasons, w.Reason):
	case len(c.reasons) < maxReasons:
		c.reasons = append(c.reasons, w.Reason)
	default:
		w.Reason = otherReason
	}
	c.workloads[name] = w
}

func (f *fleet) hide(controller, name string) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if c := f.controllers[controller]; c != nil {
		delete(c.workloads, name)
	}
}

func (f *fleet) Describe(out chan<- *prometheus.Desc) {
	out <- f.counts
	out <- f.ages
}

func (f *fleet) Collect(out chan<- prometheus.Metric) {
	for g, members := range f.groups() {
		labels := []string{g.controller, g.kind, g.state, g.reason}
		out <- prometheus.MustNewConstMetric(f.counts, prometheus.GaugeValue, float64(len(members)), labels...)

		members = slices.DeleteFunc(members, func(m member) bool { return m.since.IsZero() })
		slices.SortFunc(members, func(a, b member) int {
			return cmp.Or(a.since.Compare(b.since), cmp.Compare(a.name, b.name))
		})
		for _, m := range members[:min(len(members), maxNamed)] {
			age := max(0, time.Since(m.since).Seconds())
			out <- prometheus.MustNewConstMetric(f.ages, prometheus.GaugeValue, age, append(labels, m.name)...)
		}
	}
}

type group struct{ controller, kind, state, reason string }

type member struct {
	name  string
	since time.Time
}

func (f *fleet) groups() map[group][]member {
	f.mu.Lock()
	defer f.mu.Unlock()
	groups := map[group][]member{}
	for controller, c := range f.controllers {
		for name, w := range c.workloads {
			g := group{controller, w.Kind, w.State, w.Reason}
			groups[g] = append(groups[g], member{name, w.NotReadySince})
		}
	}
	return groups
}
