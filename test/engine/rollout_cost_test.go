package engine

import (
	"context"
	"fmt"
	"syscall"
	"testing"
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"

	. "github.com/phaseline/phaseline/internal/harness"
	"github.com/phaseline/phaseline/pkg/phaseline"
	"github.com/phaseline/phaseline/test/rollouts"
	"github.com/phaseline/phaseline/test/widget"
)

// rolloutCost is what a rollout has cost for each workload.
type rolloutCost struct{ requests, passes, cpuMilliseconds float64 }

// measureRollout rolls a change out. The pods are ready at once, so that no stand-in shares the process's CPU time.
func measureRollout(f *fleet) rolloutCost {
	f.T.Helper()
	f.shape = func(_ *widget.Widget, deployment *unstructured.Unstructured, _ map[string]string) children {
		return as(phaseline.Child{Ready: phaseline.Exists}, deployment)
	}
	f.kind.ChildKinds = append(f.kind.ChildKinds, f.podsOf(f.widget, "").GroupVersionKind())
	size := float64(len(f.widgets))
	await := func(metric string, labels ...string) {
		Within(f.T, 10*Patience, func() error {
			return Expect(Metric(f.T, metric, append(labels, "controller", f.namespace)...) >= size, "not all are done")
		})
	}
	f.startOperator(f)
	await("phaseline_applies_total", "result", "made")
	f.pods.AwaitCalm()

	f.operator.Take()
	passes, cpu := f.operator.AllPasses(), cpuTime(f.T)
	f.pods.Change(rollouts.Good)
	await("phaseline_system_rollouts_applied_total")
	cpu = cpuTime(f.T) - cpu
	f.pods.AwaitCalm()
	Must(f.T, Same(len(f.widgets), len(f.pods.With(rollouts.Good))))
	return rolloutCost{
		requests: float64(len(f.operator.Take().Calls())) / size, passes: float64(f.operator.AllPasses()-passes) / size,
		cpuMilliseconds: cpu.Seconds() * 1000 / size,
	}
}

func cpuTime(tb testing.TB) time.Duration {
	tb.Helper()
	var usage syscall.Rusage
	Must(tb, syscall.Getrusage(syscall.RUSAGE_SELF, &usage))
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

// A workload costs its status when it starts to wait, its apply, its status again and an event. The rest is the counts.
func TestARolloutCostsEachWorkloadAFewRequestsAndPasses(t *testing.T) {
	cost := measureRollout(newFleet(prepare(t), 100))
	t.Logf("%+v", cost)
	Must(t, Expect(cost.requests <= 4.5 && cost.passes <= 7, "that is over the budget"))
}

func BenchmarkRollout(b *testing.B) {
	for _, size := range []int{100, 300, 1000} {
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			for b.Loop() {
				f := newFleet(prepareOn(shared.For(b)), size)
				cost := measureRollout(f)
				f.operator.Stop()
				Must(b, f.Client.DeleteAllOf(context.Background(), f.widget, client.InNamespace(f.namespace)))
				b.ReportMetric(cost.requests, "requests/workload")
				b.ReportMetric(cost.passes, "passes/workload")
				b.ReportMetric(cost.cpuMilliseconds, "cpu-ms/workload")
			}
		})
	}
}
