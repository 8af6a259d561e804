package rollout

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/yaml"

	"github.com/phaseline/phaseline/internal/engine/outcome"
)

func parse(t *testing.T, text string) *unstructured.Unstructured {
	t.Helper()
	obj := &unstructured.Unstructured{}
	if err := yaml.Unmarshal([]byte(text), obj); err != nil {
		t.Fatal(err)
	}
	return obj
}

// world is what a render is made from. Each input is a Plan, by its name and the inside of a YAML map.
type world struct {
	own, program string
	generation   int64
	inputs       map[string]string
}

func (w world) render(t *testing.T) Render {
	t.Helper()
	var read []*unstructured.Unstructured
	for name, rest := range w.inputs {
		obj := parse(t, fmt.Sprintf("{apiVersion: v1, kind: Plan, %s}", rest))
		obj.SetName(name)
		obj.SetResourceVersion(rest)
		read = append(read, obj)
	}
	return Render{
		Own: w.own, Generation: w.generation, Program: Program("home", w.program),
		Inputs: Inputs{}.next(read, nil, true),
	}
}

func TestWhatAChangeOfThePodsWaitsFor(t *testing.T) {
	plan := func(rest string) map[string]string { return map[string]string{"small": rest} }
	first, second := plan("spec: 1"), plan("spec: 2")
	for name, c := range map[string]struct {
		after world
		// waitsFor is for a process that has seen the change, and afterRestart for one that has only the mark.
		waitsFor, afterRestart, cause string
	}{
		"an input":       {world{inputs: second}, "small", "small", "Plan small"},
		"its own spec":   {world{own: "new", generation: 1, inputs: first}, "", "", "its own spec"},
		"its own labels": {world{own: "new", inputs: first}, "", "", "its own spec"},
		"its own spec and an input": {
			world{own: "new", generation: 1, inputs: second}, "", "small", "its own spec, Plan small",
		},
		"its own status and an input": {world{own: "new", inputs: second}, "small", "small", "Plan small"},
		"an input's status":           {world{inputs: plan("spec: 1, status: {a: b}")}, "small", "small", "Plan small"},
		"a new input": {
			world{inputs: map[string]string{"small": "spec: 1", "big": "spec: 1"}}, "big", "big", "Plan big",
		},
		"an input that has gone": {world{}, "small", "home", "Plan small"},
		"only counts and controls": {
			world{inputs: plan("spec: 1, status: {rollouts: [1]}, metadata: {annotations: {" +
				PausedAnnotation + ": 'true'}}")}, "", "home", "",
		},
	} {
		t.Run(name, func(t *testing.T) {
			before, after := world{inputs: first}.render(t), c.after.render(t)
			stored, pending := Stored{Mark: before.Mark()}, Pending{Digest: "new"}
			names := func(changes []Change) (all string) {
				for _, change := range changes {
					all += change.Name
				}
				return all
			}
			var running, restarted History
			running.Note(before, stored, Pending{})
			running.Applied(before)
			got := []string{
				names(running.Note(after, stored, pending)), names(restarted.Note(after, stored, pending)),
				running.Cause(after, stored).String(),
			}
			if diff := cmp.Diff([]string{c.waitsFor, c.afterRestart, c.cause}, got); diff != "" {
				t.Error(diff)
			}
		})
	}
}

func TestAnOldEditDoesNotTakeAWorkloadPastANewProgram(t *testing.T) {
	stored := Stored{Mark: world{program: "1"}.render(t).Mark()}
	render := world{own: "edited", program: "2"}.render(t)
	var h History
	if waitsFor := h.Note(render, stored, Pending{Digest: "new"}); len(waitsFor) != 1 || !waitsFor[0].IsProgram {
		t.Errorf("it waits for %v", waitsFor)
	}
	if cause := h.Cause(render, stored).String(); cause != "a new program" {
		t.Errorf("the cause is %q", cause)
	}
}

func TestTheRevisionOfASecretDoesNotFollowFromItsValues(t *testing.T) {
	secret := func(uid string) string {
		obj := parse(t, "{apiVersion: v1, kind: Secret, data: {pin: MTIzNA==}, metadata: {uid: "+uid+"}}")
		return digested(obj).Revision
	}
	if secret("a") == secret("b") {
		t.Error("two Secrets with the same values have the same revision")
	}
}

func TestPodsUseWhatTheyReferTo(t *testing.T) {
	deployment := parse(t, `{apiVersion: apps/v1, kind: Deployment, spec: {template: {
		metadata: {labels: {app: label}},
		spec: {serviceAccountName: account, imagePullSecrets: [{name: pull}],
			volumes: [{name: v, secret: {secretName: mounted}},
				{projected: {sources: [{configMap: {name: projected}}]}}],
			initContainers: [{name: c, envFrom: [{secretRef: {name: all}}],
				env: [{name: e, valueFrom: {configMapKeyRef: {name: one, key: k}}}]}]}}}}`)
	var got []string
	for id := range Uses(deployment, false) {
		got = append(got, id.String())
	}
	slices.Sort(got)
	want := "ConfigMap one, ConfigMap projected, Secret all, Secret mounted, Secret pull, ServiceAccount account"
	if diff := cmp.Diff(want, strings.Join(got, ", ")); diff != "" {
		t.Error(diff)
	}
}

func TestAForecastLinesWorkloadsUpAsARolloutWould(t *testing.T) {
	inputs := world{inputs: map[string]string{
		"small": "metadata: {annotations: {" + StagesAnnotation + ": '1,2'}}",
	}}.render(t).Inputs
	var workloads []Workload
	for _, name := range []string{"broken", "b", "c", "d", "first"} {
		w := Workload{Key: Key{Controller: name}, Name: name, Order: name, Inputs: inputs, WaitsFor: inputs.since(nil)}
		if name == "broken" {
			w.Pods.State = outcome.Waiting
		}
		workloads = append(workloads, w)
	}
	want := []Forecast{{
		Input: inputs[0].Value().forStatus(), Stages: [][]string{{"first"}, {"b", "c"}, {"d"}, {"broken"}},
	}}
	if diff := cmp.Diff(want, Forecasts(workloads)); diff != "" {
		t.Error(diff)
	}
}
