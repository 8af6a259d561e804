// Package rollouts holds any kind to the promises of a staged rollout. Each of its workloads has one Deployment, whose
// image comes from a shared input.
package rollouts

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/wait"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/phaseline/phaseline/apis/status"
	"github.com/phaseline/phaseline/internal/engine/rollout"
	"github.com/phaseline/phaseline/internal/harness"
	"github.com/phaseline/phaseline/internal/kube/object"
	"github.com/phaseline/phaseline/internal/standin"
)

// Size is the number of workloads that Check expects.
const Size = 12

// The images. Pods with Bad fail, those with Slow never start, and all others run.
const (
	First = "app:first"
	Good  = "app:good"
	Bad   = "app:bad"
	Slow  = "app:slow"
)

// Fleet is the workloads of one namespace, which start with the image First.
type Fleet struct {
	*harness.Admin
	Namespace string
	// Input takes the annotations of the rollout.
	Input client.Object
	// Reporting are the kinds whose statuses may have the rollout.
	Reporting []schema.GroupVersionKind
	// Change gives the shared input another image.
	Change func(image string)
	// Kill ends the operator and starts another.
	Kill func()

	states sync.Map
}

// Play reports the status of the namespace's Deployments until the test ends.
func (f *Fleet) Play() {
	f.T.Helper()
	options := cache.Options{DefaultNamespaces: map[string]cache.Config{f.Namespace: {}}}
	deployments, err := cache.New(f.Admin.Admin.Config, options)
	harness.Must(f.T, err)
	play := func(ctx context.Context) {
		list := &unstructured.UnstructuredList{}
		list.SetGroupVersionKind(appsv1.SchemeGroupVersion.WithKind("DeploymentList"))
		_ = deployments.List(ctx, list) // The cache may have yet to start.
		for _, deployment := range list.Items {
			standin.Play(ctx, f.Client, &deployment, f.stateOf(&deployment))
		}
	}
	var playing sync.WaitGroup
	playing.Go(func() { _ = deployments.Start(f.T.Context()) }) // Without it, every wait fails.
	playing.Go(func() { wait.UntilWithContext(f.T.Context(), play, 25*time.Millisecond) })
	f.T.Cleanup(playing.Wait)
}

// Set gives a Deployment a state from now on, whatever its image.
func (f *Fleet) Set(name string, state standin.State) { f.states.Store(name, state) }

func (f *Fleet) stateOf(deployment *unstructured.Unstructured) standin.State {
	set, _ := f.states.Load(deployment.GetName())
	if state, isSet := set.(standin.State); isSet {
		return state
	}
	image := harness.Field(deployment, "spec.template.spec.containers.0.image")
	switch {
	case strings.HasPrefix(image, Bad):
		return standin.Failed
	case image == Slow:
		return standin.Pending
	}
	return standin.Ready
}

func (f *Fleet) deployments() []appsv1.Deployment {
	f.T.Helper()
	var list appsv1.DeploymentList
	f.List(&list, client.InNamespace(f.Namespace))
	return list.Items
}

// With returns the names of the Deployments that have an image, in order.
func (f *Fleet) With(image string) (names []string) {
	f.T.Helper()
	for _, deployment := range f.deployments() {
		if deployment.Spec.Template.Spec.Containers[0].Image == image {
			names = append(names, deployment.Name)
		}
	}
	slices.Sort(names)
	return names
}

// AwaitImage waits until that many Deployments have an image.
func (f *Fleet) AwaitImage(image string, count int) {
	f.T.Helper()
	harness.Eventually(f.T, func() error {
		names := f.With(image)
		return harness.Expect(len(names) == count, "want %d with %s, got %v", count, image, names)
	})
}

func (f *Fleet) reporting() (all []unstructured.Unstructured) {
	f.T.Helper()
	for _, kind := range f.Reporting {
		list := &unstructured.UnstructuredList{}
		list.SetGroupVersionKind(kind.GroupVersion().WithKind(kind.Kind + "List"))
		f.List(list, client.InNamespace(f.Namespace))
		all = append(all, list.Items...)
	}
	return all
}

func (f *Fleet) recordOf(obj unstructured.Unstructured) (record status.Record) {
	f.T.Helper()
	stored, _ := obj.Object["status"].(map[string]any)
	harness.Must(f.T, runtime.DefaultUnstructuredConverter.FromUnstructured(stored, &record))
	return record
}

// Await waits until the statuses show one rollout, which passes the check, and returns it.
func (f *Fleet) Await(check func(status.Rollout) bool) (found status.Rollout) {
	f.T.Helper()
	harness.Eventually(f.T, func() error {
		var all []status.Rollout
		for _, obj := range f.reporting() {
			all = append(all, f.recordOf(obj).Rollouts...)
		}
		all = slices.DeleteFunc(all, func(r status.Rollout) bool { return r.Input.Name != f.Input.GetName() })
		if len(all) != 1 || !check(all[0]) {
			return fmt.Errorf("the rollouts are %+v", all)
		}
		found = all[0]
		return nil
	})
	return found
}

// AwaitCounts waits until the rollout has that state and those counts.
func (f *Fleet) AwaitCounts(state status.RolloutState, updated, waiting, failed int32) status.Rollout {
	f.T.Helper()
	return f.Await(func(r status.Rollout) bool {
		return r.State == state && r.Updated == updated && r.Waiting == waiting && r.Failed == failed
	})
}

// AwaitCalm waits until every workload is ready, and none waits or reports a rollout that is under way.
func (f *Fleet) AwaitCalm() {
	f.T.Helper()
	isUnderWay := func(r status.Rollout) bool { return r.State != status.RolloutComplete }
	harness.Eventually(f.T, func() (err error) {
		for _, obj := range f.reporting() {
			record := f.recordOf(obj)
			isCalm := record.RolloutTurn == nil && !slices.ContainsFunc(record.Rollouts, isUnderWay)
			err = errors.Join(err, harness.IsReady(&obj),
				harness.Expect(isCalm, "%s has %+v", object.RefTo(&obj), record))
		}
		return err
	})
}

// Annotate sets an annotation of the input, or removes it for "".
func (f *Fleet) Annotate(key, value string) {
	f.T.Helper()
	quoted := "null"
	if value != "" {
		quoted = fmt.Sprintf("%q", value)
	}
	f.Patch(f.Input, "{metadata: {annotations: {%s: %s}}}", key, quoted)
}

// Settle has the operator review the rollout twice. What it has not done by then, it was not going to do.
func (f *Fleet) Settle() {
	f.T.Helper()
	isComplaint := func(r status.Rollout) bool { return strings.Contains(r.Message, rollout.StagesAnnotation) }
	f.Annotate(rollout.StagesAnnotation, "invalid")
	f.Await(isComplaint)
	f.Annotate(rollout.StagesAnnotation, "")
	f.Await(func(r status.Rollout) bool { return !isComplaint(r) })
}

// Check shows that a bad change reaches exactly one of twelve, also across a kill, that the revert mends that one and
// restarts no other, and that a good change reaches all.
func (f *Fleet) Check() {
	t := f.T
	t.Helper()
	f.Play()
	f.AwaitImage(First, Size)
	f.AwaitCalm()

	f.Change(Bad)
	halted := f.AwaitCounts(status.RolloutHalted, 0, Size-1, 1)
	canary := f.With(Bad)
	harness.Must(t, harness.Same(1, len(canary)))
	harness.Must(t, harness.Mentions(halted.FirstFailure.Message, canary[0], "progress deadline"))
	harness.Must(t, harness.Same([]int32{1, 5}, []int32{halted.Stage, halted.Stages}))

	f.Kill()
	f.Settle()
	harness.Must(t, harness.Same(halted, f.AwaitCounts(status.RolloutHalted, 0, Size-1, 1)))
	harness.Must(t, harness.Same(canary, f.With(Bad)))

	// Under a pause, nothing but the mending of what is broken can bring the image back.
	f.Annotate(rollout.PausedAnnotation, "true")
	f.Change(First)
	f.AwaitImage(First, Size)
	f.Annotate(rollout.PausedAnnotation, "")
	f.AwaitCalm()
	for _, deployment := range f.deployments() {
		isTouched := deployment.Generation > 1
		harness.Must(t, harness.Expect(isTouched == (deployment.Name == canary[0]),
			"%s is at generation %d", deployment.Name, deployment.Generation))
	}

	f.Change(Good)
	f.AwaitImage(Good, Size)
	f.AwaitCalm()
}
