package engine

import (
	"context"
	"errors"
	"net/http"
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/phaseline/phaseline/internal/engine/outcome"
	. "github.com/phaseline/phaseline/internal/harness"
	"github.com/phaseline/phaseline/pkg/phaseline"
)

func TestPitfall20AChildMadeJustBeforeACrashIsFound(t *testing.T) {
	f := prepare(t)
	role, settings := f.clusterRole(), f.configMap("settings", "x")
	liftConfigMap := f.operator.LoseReplies(Write, "/configmaps/settings")
	liftRole := f.operator.LoseReplies(Write, "/clusterroles/"+role.GetName())
	f.start(revisions(managed(role, settings)))
	f.Await(role)
	f.Await(settings)
	f.operator.Stop()
	liftConfigMap()
	liftRole()

	f.revise(1)
	f.operator.Start()
	f.AwaitGone(role, settings)
}

func TestPitfall20NothingIsMadeBeforeItsKindIsRecorded(t *testing.T) {
	f := prepare(t)
	settings := f.configMap("settings", "x")
	lift := f.operator.Refuse(http.MethodPatch, "/status", http.StatusInternalServerError)
	f.start(revisions(managed(settings)))
	f.awaitPasses(3)
	f.absent(settings)
	lift()
	f.awaitReady()
	Must(t, Same([]metav1.GroupVersionKind{{Version: "v1", Kind: "ConfigMap"}}, f.widget.Status.ChildKinds))
}

func TestPitfall21ARefusedDeleteIsNotForgotten(t *testing.T) {
	f := prepare(t)
	account := f.account("old")
	f.bringUp(revisions(managed(account)))
	lift := f.operator.Refuse(http.MethodDelete, "/old", http.StatusForbidden)
	f.revise(1)
	f.await(outcome.ReasonForbidden, "delete ServiceAccount "+f.namespace+"/old")
	f.operator.Restart()
	f.operator.Settle(f.widget)
	f.Intact(account)

	lift()
	f.AwaitGone(account)
	f.awaitReady()
}

func TestPitfall22OnlyAWholeSuccessPrunes(t *testing.T) {
	f := prepare(t)
	old := f.configMap("old", "x")
	first := managed(old)
	defer f.operator.Refuse(http.MethodGet, "/limitranges", http.StatusInternalServerError)()
	f.bringUp(renderFunc(func(ctx context.Context, req *request) (desired phaseline.Desired, err error) {
		switch req.Object.Spec.Revision {
		case 0:
			desired.Children = first
		case 1:
			err = errors.New("no such plan")
		case 2:
			desired.Children = managed(f.configMap("good", "x"), f.configMap("Bad_Name", "x"))
		case 3:
			// A careless render takes a failed read for an empty one.
			_ = req.Reader.List(ctx, &corev1.LimitRangeList{}, client.InNamespace(f.namespace))
		}
		return desired, err
	}))

	for i, reason := range []string{outcome.ReasonRenderFailed, outcome.ReasonRejected, outcome.ReasonFailed} {
		f.revise(i + 1)
		f.await(reason)
		f.operator.Settle(f.widget)
		f.Intact(old)
	}
	good := f.configMap("good", "")
	f.Get(good)
	f.revise(4)
	f.AwaitGone(old, good)
}

func TestPitfall23AChildSurvivesAChangeOfVersion(t *testing.T) {
	f := prepare(t)
	crd := f.gadgetCRD("v2", "v1")
	f.install(crd)
	kept, dropped := f.gadget("v2", "kept"), f.gadget("v2", "dropped")
	f.bringUp(revisions(managed(f.gadget("v1", "kept"), f.gadget("v1", "dropped")), managed(kept)))
	f.As("other").Patch(f.gadget("v1", "kept"), `{spec: {colour: red}}`)
	f.Intact(kept, dropped)

	f.operator.Stop()
	f.Patch(crd, `[{op: remove, path: /spec/versions/1}]`)
	f.revise(1)
	f.operator.Start()
	f.awaitReady()
	f.AwaitGone(dropped)
	f.Intact(kept)
	Must(t, Same("red", Field(kept, "spec.colour")))
	for _, entry := range kept.GetManagedFields() {
		Must(t, Same(kept.GetAPIVersion(), entry.APIVersion))
	}
	f.operator.QuietRestart(f.widget)
}

func TestPitfall23OneObjectInTwoGroupsIsNotPruned(t *testing.T) {
	f := prepare(t)
	const common = "eventTime: '2020-01-01T00:00:00.000000Z'\n" +
		"type: Normal\nreason: R\naction: A\nreportingInstance: i\n"
	core := f.object("v1", "Event", "note", common+"reportingComponent: a.b/c\ninvolvedObject: {namespace: %s}",
		f.namespace)
	moved := f.object("events.k8s.io/v1", "Event", "note",
		common+"reportingController: a.b/c\nregarding: {namespace: %s}", f.namespace)
	// A namespace on a cluster-scoped child is no part of its identity.
	role := f.clusterRole()
	misplaced := role.DeepCopy()
	misplaced.SetNamespace("somewhere")
	f.bringUp(revisions(managed(core, misplaced), managed(moved, role)))
	f.Intact(core, role)
	f.revise(1)
	f.awaitReady()
	f.operator.Settle(f.widget)
	f.Intact(core, role)
}

func TestPitfall24OnlyOurOwnObjectIsDeleted(t *testing.T) {
	f := prepare(t)
	settings := f.configMap("settings", "x")
	f.bringUp(revisions(managed(settings)))
	f.Get(settings)

	// Another controller copies the labels, and somebody reuses the name while the cache still shows our child.
	copied := f.configMap("copied", "x")
	copied.SetLabels(settings.GetLabels())
	f.Create(copied)
	f.operator.Settle(f.widget)
	lift := f.operator.DelayWatches("/configmaps")
	f.Delete(settings)
	namesake := f.configMap("settings", "theirs")
	f.Create(namesake)
	f.revise(1)
	Eventually(t, func() error {
		return Expect(len(f.operator.Peek().Matching(http.MethodDelete, "")) > 0, "no delete was tried")
	})
	lift()
	f.awaitReady()
	f.Intact(namesake, copied)
}

func TestPitfall24APrunedJobTakesItsPods(t *testing.T) {
	f := prepare(t)
	job := f.job("")
	f.bringUp(revisions(as(running, job)))
	f.Get(job)
	pod := f.object("v1", "Pod", "work", "spec: {containers: [{name: work, image: work}]}")
	pod.SetOwnerReferences([]metav1.OwnerReference{*metav1.NewControllerRef(job, job.GroupVersionKind())})
	f.Create(pod)
	f.revise(1)
	f.AwaitGone(job, pod)
}

func TestPitfall25ANamespaceOrCRDStaysWhileItIsNeeded(t *testing.T) {
	f := prepare(t)
	namespace, crd := f.otherNamespace(), f.gadgetCRD("v1")
	settings, gadget := within(namespace, f.configMap("settings", "x")), f.gadget("v1", "g")
	f.bringUp(revisions(append(as(phaseline.Child{OnRemove: phaseline.Delete}, namespace, crd),
		managed(settings, gadget)...),
		managed(settings, gadget)))
	f.revise(1)
	f.awaitReady()
	f.operator.Quiet(f.widget)
	f.Intact(namespace, crd, settings, gadget)
	f.revise(2)
	f.AwaitGone(namespace, crd)
}

func TestPitfall25AKeptChildLosesItsOwnerReference(t *testing.T) {
	f := prepare(t)
	kept, witness := f.configMap("kept", "x"), f.configMap("witness", "x")
	f.bringUp(revisions(managed(kept, witness),
		append(as(phaseline.Child{OnRemove: phaseline.Keep}, kept), managed(witness)...)))
	f.revise(1)
	f.awaitReady()
	f.Delete(f.widget)
	f.AwaitGone(witness)
	f.Intact(kept)
	Must(t, Same(nil, kept.GetOwnerReferences()))
}

func (f *fixture) release(objs ...*unstructured.Unstructured) {
	f.T.Helper()
	for _, obj := range objs {
		Must(f.T, f.Client.Patch(f.T.Context(), obj,
			client.RawPatch("application/merge-patch+json", []byte(`{"metadata":{"finalizers":null}}`))))
	}
}
