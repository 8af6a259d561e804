package engine

import (
	"net/http"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/phaseline/phaseline/apis/status"
	"github.com/phaseline/phaseline/internal/engine/outcome"
	. "github.com/phaseline/phaseline/internal/harness"
	"github.com/phaseline/phaseline/pkg/phaseline"
)

func TestGaugesFollowAWorkloadAndOutlastARestart(t *testing.T) {
	f := prepare(t)
	f.kind.Name = f.namespace // The tests share the registry of metrics.
	awaitState := func(state, reason string) (seconds float64) {
		t.Helper()
		own := []string{"controller", f.kind.Name, "kind", "Widget", "state", state, "reason", reason}
		Eventually(t, func() error {
			return Same([]float64{1, 1}, []float64{
				Metric(t, "phaseline_workloads", own...), Metric(t, "phaseline_workloads", own[:2]...),
			})
		})
		return Metric(t, "phaseline_workload_not_ready_seconds", append(own, "workload", f.namespace+"/first")...)
	}
	never := Object(t, `{apiVersion: v1, kind: ConfigMap, metadata: {name: a}}`)
	f.bringUp(revisions(nil, as(phaseline.Child{Ready: func(*unstructured.Unstructured) error {
		return phaseline.NotReady("never")
	}}, never)))
	Must(t, Same(0, awaitState("ready", outcome.ReasonSucceeded)))

	f.revise(1)
	f.await(outcome.ReasonProgressing)
	young := awaitState("waiting", outcome.ReasonProgressing)
	Must(t, Expect(young > 0 && young < 600, "it has waited for %v s", young))

	f.operator.Stop()
	ready := meta.FindStatusCondition(f.widget.Status.Conditions, status.ConditionReady)
	ready.LastTransitionTime = metav1.NewTime(time.Now().Add(-time.Hour))
	Must(t, f.Client.Status().Update(t.Context(), f.widget))
	f.operator.Start()
	f.operator.Settle(f.widget)
	Must(t, Expect(awaitState("waiting", outcome.ReasonProgressing) >= 3600, "a restart has reset the time"))

	f.Patch(f.widget, `{metadata: {annotations: {%s: "true"}}}`, phaseline.PausedAnnotation)
	awaitState("paused", outcome.ReasonPaused)
	f.Patch(f.widget, `{metadata: {annotations: null, finalizers: [test.phaseline.io/hold]}}`)
	Must(t, Expect(awaitState("waiting", outcome.ReasonProgressing) < 600, "the pause still counts"))

	f.operator.Stop()
	f.operator.Limits.DeletionPatience = time.Millisecond
	f.operator.Start()
	f.Delete(f.widget)
	Must(t, Expect(awaitState("deleting", outcome.ReasonDeleting) > 0, "the deletion has no age"))
	release := client.RawPatch(types.MergePatchType, []byte(`{"metadata": {"finalizers": null}}`))
	Must(t, f.Client.Patch(t.Context(), f.widget, release))
	Eventually(t, func() error { return Same(0, Metric(t, "phaseline_workloads", "controller", f.kind.Name)) })
}

func TestAGaugeShowsAWatchThatFails(t *testing.T) {
	f := prepare(t)
	awaitFailing := func(want float64) {
		t.Helper()
		Eventually(t, func() error { return Same(want, Metric(t, "phaseline_watch_failing", "kind", "PodTemplate")) })
	}
	f.kind.ChildKinds = append(f.kind.ChildKinds, corev1.SchemeGroupVersion.WithKind("PodTemplate"))
	lift := f.operator.Refuse(http.MethodGet, "/podtemplates", http.StatusForbidden)
	f.startOperator(revisions())
	awaitFailing(1)
	lift()
	awaitFailing(0)
}
