package engine

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/phaseline/phaseline/apis/status"
	"github.com/phaseline/phaseline/internal/engine/outcome"
	"github.com/phaseline/phaseline/internal/engine/rollout"
	. "github.com/phaseline/phaseline/internal/harness"
	"github.com/phaseline/phaseline/internal/standin"
	"github.com/phaseline/phaseline/pkg/phaseline"
	"github.com/phaseline/phaseline/test/rollouts"
	"github.com/phaseline/phaseline/test/widget"
)

// fleet is Widgets w00, w01 and so on, whose Deployments have the image that the ConfigMap "shared" names.
type fleet struct {
	*fixture
	pods    *rollouts.Fleet
	input   *unstructured.Unstructured
	widgets []*widget.Widget
	// shape, if set, makes the children of a Widget of its Deployment and of the input's data.
	shape func(w *widget.Widget, deployment *unstructured.Unstructured, data map[string]string) children
}

func newFleet(f *fixture, size int) *fleet {
	f.T.Helper()
	all := &fleet{fixture: f, input: f.configMap("shared", rollouts.First)}
	f.kind.Name = f.namespace
	f.Create(all.input)
	for n := range size {
		all.widgets = append(all.widgets, f.newWidget(fmt.Sprintf("w%02d", n)))
		f.Create(all.widgets[n])
	}
	all.pods = &rollouts.Fleet{
		Admin: f.Admin, Namespace: f.namespace, Input: all.input, Kill: f.operator.Restart,
		Reporting: []schema.GroupVersionKind{{Group: widget.Group, Version: "v1", Kind: "Widget"}},
		Change:    func(image string) { f.Patch(all.input, "data: {key: %q}", image) },
	}
	return all
}

func (f *fleet) podsOf(w *widget.Widget, image string) *unstructured.Unstructured {
	return Object(f.T, `{apiVersion: apps/v1, kind: Deployment, metadata: {namespace: %s, name: %s},
		spec: {selector: {matchLabels: {a: b}}, template: {metadata: {labels: {a: b}}, spec: {containers: [
			{name: c, image: %q, args: ["%d"], envFrom: [{configMapRef: {name: %[2]s-used}}]}]}}}}`,
		f.namespace, w.Name, image, w.Spec.Revision)
}

// Render reads the input that the label "input" names, or else "shared".
func (f *fleet) Render(ctx context.Context, req *request) (phaseline.Desired, error) {
	input, key := &corev1.ConfigMap{}, client.ObjectKey{Namespace: f.namespace, Name: "shared"}
	if name := req.Object.Labels["input"]; name != "" {
		key.Name = name
	}
	err := req.Reader.Get(ctx, key, input)
	deployment := f.podsOf(req.Object, input.Data["key"])
	if f.shape != nil {
		return phaseline.Desired{Children: f.shape(req.Object, deployment, input.Data)}, err
	}
	return phaseline.Desired{Children: managed(deployment)}, err
}

func (f *fleet) run() {
	f.T.Helper()
	f.startOperator(f)
	f.pods.Play()
	f.pods.AwaitCalm()
}

// halt changes the image to a bad one, which the first Widget gets.
func (f *fleet) halt() {
	f.T.Helper()
	f.pods.Change(rollouts.Bad)
	f.pods.AwaitCounts(status.RolloutHalted, 0, int32(len(f.widgets)-1), 1)
}

func (f *fleet) awaitTurn(w *widget.Widget, parts ...string) {
	f.T.Helper()
	f.Await(w, func() error {
		return Mentions(fmt.Sprint(meta.FindStatusCondition(w.Status.Conditions, status.ConditionUpToDate)), parts...)
	})
}

func (f *fleet) pause(w *widget.Widget, isPaused bool) {
	f.T.Helper()
	f.Patch(w, `metadata: {annotations: {%s: "%t"}}`, phaseline.PausedAnnotation, isPaused)
	f.operator.Settle(w)
}

func TestABadProgramReachesOneWorkloadOfTwelve(t *testing.T) {
	f := newFleet(prepare(t), rollouts.Size)
	f.operator.ValuesNamespace, f.pods.Input = f.namespace, Namespace(f.namespace)
	f.pods.Change = func(image string) {
		f.operator.Stop()
		f.startOperator(renderFunc(func(_ context.Context, req *request) (phaseline.Desired, error) {
			return phaseline.Desired{Children: managed(f.podsOf(req.Object, image))}, nil
		}))
	}
	f.pods.Change(rollouts.First)
	f.pods.Check()
}

func TestAHaltIsReportedAndCostsNothingUntilTheWorkloadRecovers(t *testing.T) {
	f := newFleet(prepare(t), 3)
	f.run()
	f.halt()
	f.awaitTurn(f.widgets[2], "False", status.ReasonRolloutHalted, "ConfigMap", "/shared", "stage 3 of 3, place 3 of 3")
	Must(t, IsReady(f.widgets[2]))
	Must(t, Mentions(f.AwaitEvents(f.input, corev1.EventTypeWarning, 1)[0], status.ReasonRolloutHalted, "w00"))
	series := func() []float64 {
		return []float64{
			Metric(t, "phaseline_rollout_halted", "controller", f.namespace, "workload", "Widget "+f.namespace+"/w00"),
			Metric(t, "phaseline_rollout_workloads", "controller", f.namespace, "state", "waiting"),
			Metric(t, "phaseline_system_rollouts_waiting", "controller", f.namespace),
		}
	}
	Must(t, Same([]float64{1, 2, 2}, series()))

	// An edit that changes no pods is no newer change, although the input then has another revision.
	f.Patch(f.input, "data: {unused: value}")
	f.operator.Quiet(f.widgets[0], f.widgets[1], f.widgets[2])
	f.operator.Restart()
	f.operator.Settle(f.widgets[0], f.widgets[1], f.widgets[2])
	Eventually(t, func() error { return Same([]float64{1, 2, 2}, series()) })
	Must(t, Same(nil, f.operator.Take().Writes()))

	for _, w := range f.widgets {
		f.pods.Set(w.Name, standin.Ready)
	}
	f.pods.AwaitImage(rollouts.Bad, 3)
	f.pods.AwaitCalm()
	Must(t, Same([]float64{0, 0, 0}, series()))
}

func TestEachStageWaitsUntilAllBeforeItHaveSoaked(t *testing.T) {
	f := newFleet(prepare(t), rollouts.Size)
	f.operator.Limits.Rollout.Soak = 500 * time.Millisecond
	f.run()
	f.Patch(f.widgets[7], "metadata: {labels: {%s: %s}}", rollout.OrderLabel, rollout.OrderFirst)
	f.Patch(f.widgets[0], "metadata: {labels: {%s: %s}}", rollout.OrderLabel, rollout.OrderLast)
	f.operator.Settle(f.widgets[0], f.widgets[7])
	f.pods.Change(rollouts.Slow)

	var reached []string
	var readyAt time.Time
	for _, stage := range []string{"w07", "w01 w02", "w03 w04 w05", "w06 w08 w09", "w00 w10 w11"} {
		names := strings.Fields(stage)
		reached = slices.Sorted(slices.Values(append(reached, names...)))
		Eventually(t, func() error { return Same(reached, f.pods.With(rollouts.Slow)) })
		Must(t, Expect(time.Since(readyAt) > f.operator.Limits.Rollout.Soak, "%s came too early", stage))
		if stage == "w01 w02" {
			// One that is not ready holds the next stage up, also for a new process.
			f.pods.Set("w01", standin.Ready)
			f.operator.Restart()
			f.pods.Settle()
			Must(t, Same(reached, f.pods.With(rollouts.Slow)))
		}
		readyAt = time.Now()
		for _, name := range names {
			f.pods.Set(name, standin.Ready)
		}
	}
	f.pods.AwaitCalm()
}

func TestAWorkloadThatIsNotReadyInTimeHaltsTheRolloutUntilItIsPromoted(t *testing.T) {
	f := newFleet(prepare(t), 3)
	f.operator.Limits.Rollout.Deadline = time.Second
	f.run()
	f.pods.Change(rollouts.Slow)
	halted := f.pods.AwaitCounts(status.RolloutHalted, 0, 2, 1)
	Must(t, Same("DeadlineExceeded", halted.FirstFailure.Reason))

	f.pods.Annotate(rollout.PromotedAnnotation, halted.Revision)
	f.pods.AwaitImage(rollouts.Slow, 3)

	// All three are broken by now, so the fix reaches them at once. The change after that is staged again.
	f.pods.Annotate(rollout.PausedAnnotation, "true")
	f.pods.Change(rollouts.Good)
	f.pods.AwaitImage(rollouts.Good, 3)
	f.pods.Annotate(rollout.PausedAnnotation, "")
	f.pods.AwaitCalm()
	f.halt()
}

func TestAPromotionIsSpentWhenItsRevisionComesBack(t *testing.T) {
	f := newFleet(prepare(t), 3)
	f.run()
	f.pods.Change(rollouts.Bad)
	revision := f.pods.AwaitCounts(status.RolloutHalted, 0, 2, 1).Revision
	for _, promotion := range []string{revision, rollout.Promote(revision, time.Now())} {
		f.pods.Annotate(rollout.PromotedAnnotation, promotion)
		f.pods.AwaitImage(rollouts.Bad, 3)
		f.pods.Change(rollouts.First)
		f.pods.AwaitImage(rollouts.First, 3)
		f.pods.AwaitCalm()

		f.halt()
		f.operator.Restart()
		f.pods.Settle()
		Must(t, Same(revision, f.pods.AwaitCounts(status.RolloutHalted, 0, 2, 1).Revision))
		Must(t, Same([]string{"w00"}, f.pods.With(rollouts.Bad)))
	}
}

func TestEditsBesideTheWaitingPodsDoNotBringTheChangeIn(t *testing.T) {
	f := newFleet(prepare(t), 3)
	f.shape = func(w *widget.Widget, _ *unstructured.Unstructured, data map[string]string) children {
		unedited := w.DeepCopy()
		unedited.Spec.Revision = 0
		deployment := f.podsOf(unedited, data["key"])
		spec, _ := deployment.Object["spec"].(map[string]any)
		spec["replicas"] = int64(1)
		return managed(f.configMap(w.Name+"-used", fmt.Sprint(w.Spec.Revision)), deployment)
	}
	f.run()
	f.halt()

	f.Patch(f.widgets[1], "spec: {revision: 7}")
	f.awaitField(f.configMap("w01-used", ""), "data.key", "7")
	stopped := f.podsOf(f.widgets[2], "")
	f.Patch(stopped, "spec: {replicas: 0}")
	f.operator.Settle(f.widgets[1], f.widgets[2])
	f.operator.Restart()
	f.pods.Settle()
	f.pods.AwaitCounts(status.RolloutHalted, 0, 2, 1)
	Must(t, Same([]string{"w00"}, f.pods.With(rollouts.Bad)))

	// A deleted child cannot wait, and its event says where the change comes from.
	f.Delete(stopped)
	Eventually(t, func() error {
		events := strings.Join(f.Events(f.widgets[2], corev1.EventTypeNormal), "\n")
		return Mentions(events, "Created Deployment w02 because of ConfigMap "+f.namespace+"/shared")
	})
}

func TestAnInputPausesItsRolloutOrTurnsTheStagesOff(t *testing.T) {
	f := newFleet(prepare(t), 3)
	f.run()
	f.pods.Annotate(rollout.PausedAnnotation, "true")
	f.pods.Change(rollouts.Slow)
	f.pods.AwaitCounts(status.RolloutPaused, 0, 3, 0)
	f.awaitTurn(f.widgets[0], status.ReasonRolloutPaused, "place 1 of 3")

	f.pods.Annotate(rollout.StagesAnnotation, "2")
	f.pods.Annotate(rollout.PausedAnnotation, "")
	f.pods.AwaitCounts(status.RolloutProgressing, 2, 1, 0)
	f.pods.Annotate(rollout.StagesAnnotation, rollout.StagesOff)
	f.pods.AwaitImage(rollouts.Slow, 3)
}

func TestBrokenAndPausedWorkloadsAreNoCanariesAndHaltNothing(t *testing.T) {
	f := newFleet(prepare(t), 5)
	f.run()
	f.pods.Set("w00", standin.Failed)
	f.awaitOf(f.widgets[0], outcome.ReasonChildFailed)
	f.pause(f.widgets[1], true)

	f.pods.Change(rollouts.Bad)
	f.pods.AwaitCounts(status.RolloutHalted, 0, 3, 1)
	// Neither pausing the one that has failed, nor the return of another, lets the change go on.
	f.pause(f.widgets[2], true)
	f.operator.Restart()
	f.pause(f.widgets[1], false)
	f.pods.Settle()
	Must(t, Same([]string{"w02"}, f.pods.With(rollouts.Bad)))
	f.pause(f.widgets[2], false)

	// A fix that is bad too reaches only the one that is broken already.
	f.pods.Change(rollouts.Bad + "-too")
	f.pods.AwaitImage(rollouts.Bad+"-too", 1)
	f.pods.AwaitCounts(status.RolloutHalted, 0, 4, 1)
	Must(t, Same([]string{"w02"}, f.pods.With(rollouts.Bad+"-too")))

	f.pause(f.widgets[1], true)
	f.pods.Change(rollouts.Good)
	Eventually(t, func() error { return Same([]string{"w00", "w02", "w03", "w04"}, f.pods.With(rollouts.Good)) })
	f.pause(f.widgets[1], false)
	f.pods.AwaitImage(rollouts.Good, 5)
}

func TestAHaltHoldsUpNoOtherInput(t *testing.T) {
	f := newFleet(prepare(t), 4)
	other := f.configMap("other", rollouts.First)
	f.Create(other)
	for _, w := range f.widgets[2:] {
		f.Patch(w, "metadata: {labels: {input: other}}")
	}
	f.run()
	f.pods.Change(rollouts.Bad)
	f.pods.AwaitCounts(status.RolloutHalted, 0, 1, 1)
	f.Patch(other, "data: {key: %q}", rollouts.Good)
	f.pods.AwaitImage(rollouts.Good, 2)
	Must(t, Same([]string{"w01"}, f.pods.With(rollouts.First)))
}

func TestOnlyWhatWouldBringTheChangeToThePodsWaits(t *testing.T) {
	f := newFleet(prepare(t), 3)
	role := func(name string) *unstructured.Unstructured {
		return Object(t, "{apiVersion: rbac.authorization.k8s.io/v1, kind: Role, metadata: {namespace: %s, name: %s}}",
			f.namespace, name)
	}
	f.shape = func(w *widget.Widget, deployment *unstructured.Unstructured, data map[string]string) children {
		deployment.SetLabels(map[string]string{"note": data["note"]})
		all := append(managed(f.configMap(w.Name+"-used", data["key"]+data["note"]),
			f.configMap(w.Name+"-unused", data["key"])),
			phaseline.Child{Object: deployment, ID: "pods"},
			phaseline.Child{Object: f.configMap(w.Name+"-after", data["key"]), After: []string{"pods"}})
		if data["key"] == rollouts.First {
			all = append(all, managed(role(w.Name))...)
			all = append(all, as(phaseline.Child{OnRemove: phaseline.DeleteWhenReady}, role(w.Name+"-last"))...)
		}
		return all
	}
	f.run()
	deployment := f.podsOf(f.widgets[2], "")

	f.pods.Annotate(rollout.PausedAnnotation, "true")
	f.Patch(f.input, "data: {note: restarts-nothing}")
	f.awaitField(deployment, "metadata.labels.note", "restarts-nothing")
	f.awaitField(f.configMap("w02-used", ""), "data.key", rollouts.First+"restarts-nothing")
	f.pods.AwaitCalm()
	f.pods.Annotate(rollout.PausedAnnotation, "")

	f.halt()
	f.AwaitGone(role("w02"))
	f.awaitField(f.configMap("w02-unused", ""), "data.key", rollouts.Bad)
	f.operator.Settle(f.widgets[2])
	Must(t, IsReady(f.widgets[2]))
	f.awaitField(f.configMap("w02-used", ""), "data.key", rollouts.First+"restarts-nothing")
	f.awaitField(f.configMap("w02-after", ""), "data.key", rollouts.First)
	f.Intact(role("w02-last"))

	used := f.configMap("w02-used", "")
	f.Get(used)
	f.Delete(used)
	f.AwaitReplaced(used)
	f.operator.Settle(f.widgets[2])
	Must(t, Same([]string{"w00"}, f.pods.With(rollouts.Bad)))
	f.Delete(deployment)
	f.AwaitReplaced(deployment)

	// The user's own edit goes ahead, even if it fails at first and the operator restarts.
	lift := f.operator.Refuse(Write, "/deployments/w01", http.StatusServiceUnavailable)
	f.Patch(f.widgets[1], "spec: {revision: 1}")
	f.awaitOf(f.widgets[1], outcome.ReasonFailed)
	f.operator.Stop()
	lift()
	f.operator.Start()
	f.pods.AwaitImage(rollouts.Bad, 3)
}

func TestANewNameAndAMigrationWaitToo(t *testing.T) {
	f := newFleet(prepare(t), 2)
	f.shape = func(w *widget.Widget, deployment *unstructured.Unstructured, data map[string]string) children {
		deployment.SetName(w.Name + strings.Replace(data["key"], "app:", "-", 1))
		job := Object(t, `{apiVersion: batch/v1, kind: Job, metadata: {name: %s-migrate},
			spec: {template: {spec: {restartPolicy: Never, containers: [{name: c, image: %q}]}}}}`, w.Name, data["key"])
		return children{{Object: deployment}, {Object: job, Run: phaseline.OnChange, Ready: phaseline.Exists}}
	}
	jobs := func() string {
		return f.Run("get", "jobs", "-n", f.namespace, "-o", "jsonpath={..image}")
	}
	f.run()
	f.halt()
	f.operator.Settle(f.widgets[0], f.widgets[1])
	Must(t, IsReady(f.widgets[1]))
	Must(t, Same([]string{"w01-first"}, f.pods.With(rollouts.First)))
	Must(t, Same([]string{"w00-bad"}, f.pods.With(rollouts.Bad)))
	Must(t, Same(rollouts.Bad+" "+rollouts.First, jobs()))
}

func TestWorkloadsThatAreAllUnreadyGoInStagesByTheirPods(t *testing.T) {
	f := newFleet(prepare(t), 3)
	f.shape = func(w *widget.Widget, deployment *unstructured.Unstructured, data map[string]string) children {
		gate := phaseline.Child{Object: f.configMap(w.Name+"-gate", "")}
		if data["gate"] != "" {
			gate.Ready = func(*unstructured.Unstructured) error { return phaseline.NotReady("it is shut") }
		}
		return append(managed(deployment), gate)
	}
	f.run()
	// A change that makes them so has to answer for it.
	f.Patch(f.input, "data: {gate: shut, key: 'app:other'}")
	f.pods.AwaitCounts(status.RolloutProgressing, 1, 2, 0)
	f.pods.Settle()
	Must(t, Same([]string{"w00"}, f.pods.With("app:other")))
	f.Patch(f.input, "data: {gate: null}")
	f.pods.AwaitImage("app:other", 3)
	f.pods.AwaitCalm()

	f.Patch(f.input, "data: {gate: shut}")
	for _, w := range f.widgets {
		f.awaitOf(w, outcome.ReasonProgressing, "it is shut")
	}
	f.halt()
	f.pods.Change(rollouts.Good)
	f.pods.AwaitImage(rollouts.Good, 3)
}

func TestAChangeThatTheServerRefusesHaltsTheRollout(t *testing.T) {
	f := newFleet(prepare(t), 3)
	f.run()
	f.pods.Change("")
	Must(t, Same(outcome.ReasonRejected, f.pods.AwaitCounts(status.RolloutHalted, 0, 2, 1).FirstFailure.Reason))
	f.operator.Restart()
	f.pods.Settle()
	f.pods.AwaitCounts(status.RolloutHalted, 0, 2, 1)
	Must(t, Same(nil, f.operator.Take().Matching(Write, "/deployments/w01")))
	f.pods.Change(rollouts.Good)
	f.pods.AwaitImage(rollouts.Good, 3)
}

func TestABadChangeReachesOneWorkloadWhereverTheOperatorCrashes(t *testing.T) {
	f := newFleet(prepare(t), 3)
	f.shape = func(w *widget.Widget, deployment *unstructured.Unstructured, data map[string]string) children {
		return managed(f.configMap(w.Name+"-used", data["key"]), deployment)
	}
	// Once no write is left, every request fails, as if the process had gone.
	var left atomic.Int32
	left.Store(1 << 20)
	f.operator.User.Config = rest.CopyConfig(f.operator.User.Config)
	f.operator.User.Config.Wrap(func(next http.RoundTripper) http.RoundTripper {
		return RoundTripper(func(req *http.Request) (*http.Response, error) {
			if req.Method == http.MethodPatch && InfoOf(req).Resource != "events" && left.Add(-1) < 0 {
				return nil, errors.New("it has crashed")
			}
			return next.RoundTrip(req)
		})
	})
	f.run()

	for writes, hasCrashed := int32(1), true; hasCrashed; writes++ {
		left.Store(writes)
		f.pods.Change(rollouts.Bad)
		Eventually(t, func() error {
			f.Get(f.widgets[0])
			isHalted := strings.Contains(fmt.Sprint(f.widgets[0].Status.Rollouts), string(status.RolloutHalted))
			hasCrashed = left.Load() < 0
			return Expect(hasCrashed || isHalted, "it has neither crashed nor halted")
		})
		f.operator.Stop()
		left.Store(1 << 20)
		f.operator.Start()
		f.pods.AwaitCounts(status.RolloutHalted, 0, 2, 1)
		Must(t, Same([]string{"w00"}, f.pods.With(rollouts.Bad)))
		f.pods.Change(rollouts.First)
		f.pods.AwaitImage(rollouts.First, 3)
		f.pods.AwaitCalm()
	}
}

func TestAKindsRateCapsThePaceOfTheStages(t *testing.T) {
	const interval = time.Second
	f := newFleet(prepare(t), 3)
	f.kind.Rollout = &phaseline.Rollout[*widget.Widget]{Operations: 1, Interval: interval}
	f.run()

	edited := time.Now()
	f.pods.Change(rollouts.Good)
	f.pods.AwaitImage(rollouts.Good, 3)
	Must(t, Expect(time.Since(edited) > 2*interval, "all three had it after %s", time.Since(edited)))
	for _, w := range f.widgets {
		Must(t, Same([]string{"WidgetSystemRolloutApplied: A system rollout has changed deployment"},
			f.AwaitEvents(w, corev1.EventTypeWarning, 1)))
	}
	Must(t, Same(3, Metric(t, "phaseline_system_rollouts_applied_total", "controller", f.namespace)))
}
