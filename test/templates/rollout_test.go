package templates

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/phaseline/phaseline/apis/status"
	templatingv1 "github.com/phaseline/phaseline/apis/templating/v1"
	"github.com/phaseline/phaseline/internal/engine/rollout"
	. "github.com/phaseline/phaseline/internal/harness"
	"github.com/phaseline/phaseline/test/rollouts"
)

// fleet makes a Template that gives each of that many sources a Deployment, and returns the sources.
func (f *fixture) fleet(size int) (*rollouts.Fleet, *templatingv1.Template, []*unstructured.Unstructured) {
	f.T.Helper()
	f.defineApps()
	var apps []*unstructured.Unstructured
	for n := range size {
		apps = append(apps, f.app(fmt.Sprintf("app-%02d", n), "{mode: plain}"))
	}
	template := f.template("fleet-NS", fromApps+`
resources:
- apiVersion: apps/v1
  kind: Deployment
  metadata: {name: "{{.metadata.name}}"}
  spec:
    selector: {matchLabels: {a: b}}
    template:
      metadata: {labels: {a: b}}
      spec: {containers: [{name: c, image: "`+rollouts.First+`", args: ["{{.spec.mode}}"]}]}`)
	return &rollouts.Fleet{
		Admin: f.Admin, Namespace: f.ns, Input: template, Kill: f.operator.Restart,
		Reporting: []schema.GroupVersionKind{templatingv1.GroupVersion.WithKind("Template")},
		Change: func(image string) {
			f.Patch(template,
				"[{op: replace, path: /spec/resources/0/spec/template/spec/containers/0/image, value: %q}]", image)
		},
	}, template, apps
}

func TestABadTemplateReachesOneSourceOfTwelve(t *testing.T) {
	f := start(t)
	fleet, template, _ := f.fleet(rollouts.Size)
	fleet.Check()
	complete := fleet.AwaitCounts(status.RolloutComplete, rollouts.Size, 0, 0)
	Must(t, Same([]int32{5, 5}, []int32{complete.Stage, complete.Stages}))
	// The process that has found the halt on record adds no Warning.
	Eventually(t, func() error {
		halts := slices.DeleteFunc(f.Events(template, corev1.EventTypeWarning), func(event string) bool {
			return !strings.HasPrefix(event, status.ReasonRolloutHalted)
		})
		return cmp.Or(Same(1, len(halts)), Mentions(fmt.Sprint(halts), "app-00"))
	})
	f.quiet(template)
}

func TestOnlyAnEditThatChangesItsPodsTakesASourcePastAHalt(t *testing.T) {
	f := start(t)
	fleet, template, apps := f.fleet(4)
	fleet.Play()
	f.awaitReady(template, 4)
	// After this the marks of their Deployments are behind, as they are in any fleet that has run for a while.
	for _, app := range apps {
		f.Patch(app, "{metadata: {labels: {%s: %s}}, spec: {note: unused}}", rollout.OrderLabel, rollout.OrderLast)
	}
	f.Patch(apps[2], "metadata: {labels: {%s: null}}", rollout.OrderLabel)
	f.operator.Settle(template)
	f.quiet(template)

	fleet.Change(rollouts.Bad)
	fleet.AwaitCounts(status.RolloutHalted, 0, 3, 1)
	f.Await(template, func() error {
		return Mentions(fmt.Sprint(meta.FindStatusCondition(template.Status.Conditions, status.ConditionUpToDate)),
			"False", status.ReasonRolloutHalted, "app-00", "stage 2 of 4, place 2 of 4", "2 more sources")
	})
	f.await(template, "ChildFailed", "app-02")
	Must(t, Same(int32(3), template.Status.ReadySources))
	f.quiet(template)

	f.Patch(apps[0], "spec: {note: changed}")
	f.Patch(template, "metadata: {annotations: {phaseline.io/paused: 'true'}}")
	f.await(template, "Paused")
	f.Patch(template, "metadata: {annotations: {phaseline.io/paused: null}}")
	fleet.Settle()
	Must(t, Same([]string{"app-02"}, fleet.With(rollouts.Bad)))

	f.Patch(apps[1], "spec: {mode: verbose}")
	f.app("new", "{mode: plain}")
	fleet.AwaitImage(rollouts.Bad, 3)
	Must(t, Same([]string{"app-01", "app-02", "new"}, fleet.With(rollouts.Bad)))

	// The fix is slow to start, so the first stage does not end, and only what is broken can have it.
	f.await(template, "ChildFailed")
	f.Await(template, func() error { return Same(3, len(template.Status.Failures)) })
	fleet.Change(rollouts.Slow)
	fleet.AwaitImage(rollouts.Slow, 3)
	fleet.Settle()
	Must(t, Same([]string{"app-00", "app-03"}, fleet.With(rollouts.First)))
}
