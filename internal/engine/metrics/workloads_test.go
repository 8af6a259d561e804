package metrics

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/prometheus/client_golang/prometheus"
)

// scrape returns the values of one label of a metric, and the sum of its series.
func scrape(t *testing.T, f *fleet, metric, label string) (values []string, sum float64) {
	t.Helper()
	registry := prometheus.NewPedanticRegistry()
	registry.MustRegister(f)
	families, err := registry.Gather()
	if err != nil {
		t.Fatal(err)
	}
	for _, family := range families {
		for _, series := range family.GetMetric() {
			for _, pair := range series.GetLabel() {
				if family.GetName() == metric && pair.GetName() == label {
					values = append(values, pair.GetValue())
					sum += series.GetGauge().GetValue()
				}
			}
		}
	}
	slices.Sort(values)
	return values, sum
}

func TestOnlyTheLongestOfEachReasonAreNamed(t *testing.T) {
	f, now := newFleet(), time.Now()
	for i := range 1000 {
		f.show("c", fmt.Sprint("paused-", i), Workload{"K", "paused", "Paused", now.Add(-time.Duration(i) * time.Hour)})
		f.show("c", fmt.Sprint("ready-", i), Workload{Kind: "K", State: "ready", Reason: "Succeeded"})
	}
	f.show("c", "recent", Workload{"K", "failed", "Forbidden", now})
	f.hide("c", "paused-999")

	var want []string
	for i := 989; i < 999; i++ {
		want = append(want, fmt.Sprint("paused-", i))
	}
	want = append(want, "recent")
	if named, _ := scrape(t, f, "phaseline_workload_not_ready_seconds", "workload"); !slices.Equal(want, named) {
		t.Errorf("want %q, got %q", want, named)
	}
	if states, count := scrape(t, f, "phaseline_workloads", "state"); len(states) != 3 || count != 2000 {
		t.Errorf("want 2000 workloads in three series, got %v in %q", count, states)
	}
}

func TestReasonsThatAreMadeOfDataShareOneSeries(t *testing.T) {
	f := newFleet()
	for i := range 1000 {
		f.show("c", fmt.Sprint(i), Workload{"K", "failed", fmt.Sprint("Code", i), time.Now()})
	}
	reasons, count := scrape(t, f, "phaseline_workloads", "reason")
	if len(reasons) != maxReasons+1 || !slices.Contains(reasons, otherReason) || count != 1000 {
		t.Errorf("want 1000 workloads under a bounded number of reasons, got %v under %q", count, reasons)
	}
}
