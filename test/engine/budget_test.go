package engine

import (
	"context"
	"fmt"
	"net/http"
	"sync/atomic"
	"testing"

	corev1 "k8s.io/api/core/v1"

	. "github.com/phaseline/phaseline/internal/harness"
	"github.com/phaseline/phaseline/pkg/phaseline"
)

func (f *fixture) configMaps(count int) (made children) {
	for i := range count {
		made = append(made, managed(f.configMap(fmt.Sprint("c", i), "x"))...)
	}
	return made
}

// cleaning is a kind that needs a finalizer.
type cleaning struct{ rendering }

func (cleaning) CleanUp(context.Context, *pass) error { return nil }

func TestBringingUpCostsTheChildrenPlusOneWrite(t *testing.T) {
	const count = 20
	for name, c := range map[string]struct {
		declared  bool
		finalizer string
		extra     int
	}{
		"declared kinds":   {declared: true, extra: 1},
		"with a finalizer": {declared: true, finalizer: "test.phaseline.io/widget", extra: 2},
		"recorded kinds":   {extra: 2},
	} {
		t.Run(name, func(t *testing.T) {
			f := prepare(t)
			if c.declared {
				f.kind.ChildKinds = append(f.kind.ChildKinds, corev1.SchemeGroupVersion.WithKind("ConfigMap"))
			}
			var workload behaviour = revisions(f.configMaps(count))
			if c.finalizer != "" {
				f.kind.Finalizer = c.finalizer
				workload = cleaning{rendering{renderFunc: workload.Render}}
			}
			f.bringUp(workload)
			f.operator.Settle(f.widget)
			requests := f.operator.Take()
			Must(t, Same(count+c.extra, len(requests.Writes())))
			Must(t, Expect(len(requests.Matching(http.MethodGet, "")) < 10, "too many reads: %v",
				requests.Matching(http.MethodGet, "")))
		})
	}
}

func TestEachSortOfWriteIsOneEventAndEachWarningOne(t *testing.T) {
	f := prepare(t)
	render := revisions(managed(f.configMap("a", "1"), f.configMap("b", "1")),
		managed(f.configMap("a", "2"), f.configMap("c", "1")))
	f.bringUp(renderFunc(func(ctx context.Context, req *request) (phaseline.Desired, error) {
		desired, err := render(ctx, req)
		desired.Warnings = []string{"spec.revision is deprecated"}
		return desired, err
	}))
	f.revise(1)
	f.awaitReady()
	f.operator.QuietRestart(f.widget)
	Must(t, Same([]string{
		"Created: Created ConfigMap c because of its own spec",
		"Deleted: Deleted ConfigMap b because of its own spec", "Updated: Updated ConfigMap a because of its own spec",
	},
		f.AwaitEvents(f.widget, corev1.EventTypeNormal, 3)))
	Must(t, Same([]string{"SpecWarning: spec.revision is deprecated"},
		f.AwaitEvents(f.widget, corev1.EventTypeWarning, 1)))
	Must(t, Same([]string{"spec.revision is deprecated"}, f.widget.Status.Warnings))
}

func TestMetricsCountPhasesAndApplies(t *testing.T) {
	f := prepare(t)
	f.kind.Name = f.namespace
	f.bringUp(revisions(f.configMaps(3)))
	f.operator.Settle(f.widget)
	f.operator.Stop()

	passes := float64(f.operator.Passes(f.widget))
	metric := func(name string, labels ...string) float64 {
		return Metric(t, name, append(labels, "controller", f.namespace)...)
	}
	Must(t, Same(3, metric("phaseline_applies_total", "result", "made")))
	Must(t, Expect(metric("phaseline_applies_total", "result", "skipped") >= 9, "too few applies were skipped"))
	Must(t, Expect(metric("phaseline_phase_outcomes_total", "phase", "create-resources", "outcome", "waiting") > 0,
		"recording the kinds was not counted"))
	Must(t, Expect(metric("phaseline_phase_duration_seconds", "phase", "dependency") >= passes,
		"not every pass was timed"))
}

func TestAWorkloadsOwnWritesBringNoPass(t *testing.T) {
	f := prepare(t)
	var renders atomic.Int32
	render := revisions(managed(f.configMap("a", "old")), managed(f.configMap("a", "new")))
	f.bringUp(renderFunc(func(ctx context.Context, req *request) (phaseline.Desired, error) {
		renders.Add(1)
		return render(ctx, req)
	}))
	f.operator.Settle(f.widget)
	renders.Store(0)
	f.revise(1)
	f.awaitReady()

	// A watch keeps its order, so the earlier changes have arrived once this edit is repaired.
	f.Patch(f.configMap("a", ""), `{data: {key: edited}}`)
	f.awaitField(f.configMap("a", ""), "data.key", "new")
	Must(t, Same(2, renders.Load()))
}
