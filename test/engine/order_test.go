package engine

import (
	"context"
	"net/http"
	"slices"
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/phaseline/phaseline/internal/engine/outcome"
	. "github.com/phaseline/phaseline/internal/harness"
	"github.com/phaseline/phaseline/internal/workload"
	"github.com/phaseline/phaseline/pkg/phaseline"
)

func TestPitfall26WavesGoUpInOrderAndDownInReverse(t *testing.T) {
	f := prepare(t)
	crd, gadget, account := f.gadgetCRD("v1"), f.gadget("v1", "g"), f.account("web")
	binding := f.object("rbac.authorization.k8s.io/v1", "RoleBinding", "web",
		"roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: view}")
	f.bringUp(revisions(as(phaseline.Child{OnRemove: phaseline.Delete}, gadget, binding, account, crd)))
	order := []string{
		"customresourcedefinitions/" + crd.GetName(), "serviceaccounts/web", "rolebindings/web",
		"gadgets/g",
	}
	Must(t, Same(order, f.written(Write)))
	Must(t, Same(nil, f.Events(f.widget, corev1.EventTypeWarning)))

	f.Delete(f.widget)
	f.AwaitGone(f.widget, crd)
	slices.Reverse(order)
	Must(t, Same(order, f.written(http.MethodDelete)))
}

func TestARenderMayAssignAndAwaitItsOwnWaves(t *testing.T) {
	f := prepare(t)
	migration, settings := f.job(""), f.configMap("settings", "x")
	f.start(revisions(append(managed(settings),
		as(phaseline.Child{Wave: 10 + 1, Await: true}, migration)...)))
	f.await(outcome.ReasonProgressing, "Job "+f.namespace+"/work")
	f.operator.Quiet(f.widget)
	f.absent(settings)
	Must(t, Same("Create-Resources", f.widget.Status.Phase))
	f.finish(migration)
	f.awaitReady()
	f.Get(settings)
}

func TestPitfall27ChildrenInAnotherScopeGoByFinalizer(t *testing.T) {
	f := prepare(t)
	namespace := f.otherNamespace()
	f.Create(namespace)
	near, far, role := f.configMap("near", "x"), within(namespace, f.configMap("far", "x")), f.clusterRole()
	f.bringUp(revisions(managed(near), managed(near, far, role)))
	Must(t, Same(nil, f.widget.Finalizers))

	f.revise(1)
	f.awaitReady()
	f.Intact(near, far, role)
	Must(t, Same([]string{workload.Finalizer}, f.widget.Finalizers))
	Must(t, Expect(metav1.IsControlledBy(near, f.widget),
		"the child in the workload's namespace has no owner reference"))
	Must(t, Same(nil, append(far.GetOwnerReferences(), role.GetOwnerReferences()...)))

	f.operator.Stop()
	f.Delete(f.widget)
	f.operator.Start()
	f.AwaitGone(f.widget, near, far, role)
}

func TestPitfall28ATerminatingNamespaceIsWaitedForInSilence(t *testing.T) {
	f := prepare(t)
	namespace := f.otherNamespace()
	f.Create(namespace)
	f.Patch(namespace, hold)
	settings := within(namespace, f.configMap("settings", "x"))
	f.bringUp(revisions(managed(settings)))
	f.Delete(namespace)
	f.await(outcome.ReasonTerminating, "namespace "+namespace.GetName()+" is terminating")
	f.operator.Quiet(f.widget)
	Must(t, Same(nil, f.Events(f.widget, corev1.EventTypeWarning)))

	f.release(namespace)
	f.await(outcome.ReasonDependencyNotReady, "namespace "+namespace.GetName()+" does not exist")
	f.Create(f.otherNamespace())
	f.awaitReady()
}

func TestPitfall28AWorkloadGoesWithItsNamespace(t *testing.T) {
	f := prepare(t)
	role := f.clusterRole()
	f.bringUp(revisions(managed(role, f.configMap("settings", "x"))))
	f.Delete(Namespace(f.namespace))
	f.AwaitGone(Namespace(f.namespace), role)
}

func TestPitfall29ATerminatingChildIsNotReadyAndIsMadeAgain(t *testing.T) {
	f := prepare(t)
	settings := f.configMap("settings", "x")
	f.bringUp(revisions(managed(settings)))
	f.Patch(settings, hold)
	f.Delete(settings)
	f.await(outcome.ReasonTerminating, "ConfigMap "+f.namespace+"/settings is terminating")
	f.operator.Quiet(f.widget)
	f.release(settings)
	f.AwaitReplaced(settings)
	f.awaitReady()
}

func TestPitfall30DeletionNeedsNoInputAndNoCRD(t *testing.T) {
	f := prepare(t)
	crd, input, role := f.gadgetCRD("v1"), f.configMap("input", "x"), f.clusterRole()
	f.install(crd)
	f.Create(input)
	wanted := managed(role, f.gadget("v1", "g"))
	f.bringUp(renderFunc(func(ctx context.Context, req *request) (phaseline.Desired, error) {
		return phaseline.Desired{Children: wanted},
			req.Reader.Get(ctx, client.ObjectKey{Namespace: f.namespace, Name: "input"}, &corev1.ConfigMap{})
	}))
	f.Patch(role, hold)
	f.operator.Stop()
	f.Delete(input)
	f.Delete(crd)
	f.AwaitGone(crd)
	f.Delete(f.widget)

	// Discovery that fails is not a kind that is gone.
	lift := f.operator.Refuse(http.MethodGet, "/apis/rbac.authorization.k8s.io/v1", http.StatusServiceUnavailable)
	f.operator.Start()
	f.await(outcome.ReasonFailed, "discover rbac.authorization.k8s.io/v1")
	f.Intact(role)

	lift()
	f.await(outcome.ReasonDeleting, "ClusterRole "+f.namespace, "test.phaseline.io/hold")
	f.release(role)
	f.AwaitGone(f.widget, role)
}

func TestPitfall31FinalizersArePatched(t *testing.T) {
	f := prepare(t)
	f.kind.Takeover.Finalizers = []string{"former.io/finalizer"}
	f.widget.Finalizers = []string{"former.io/finalizer", "other.io/finalizer"}
	role := f.clusterRole()
	lift := f.operator.Refuse(Write, "/widgets/first", http.StatusInternalServerError)
	f.start(revisions(managed(role)))
	f.await(outcome.ReasonFailed)
	f.absent(role)

	lift()
	f.awaitReady()
	Must(t, Same([]string{"former.io/finalizer", "other.io/finalizer", workload.Finalizer}, f.widget.Finalizers))
	f.Delete(f.widget)
	f.Await(f.widget, func() error { return Same([]string{"other.io/finalizer"}, f.widget.Finalizers) })
	f.absent(role)
}

func TestPitfall31ADeletedWorkloadIsNotBroughtBack(t *testing.T) {
	f := prepare(t)
	role := f.clusterRole()
	rendering, proceed := make(chan struct{}, 1), make(chan struct{})
	f.start(renderFunc(func(ctx context.Context, _ *request) (phaseline.Desired, error) {
		select {
		case rendering <- struct{}{}:
		default:
		}
		<-proceed
		return phaseline.Desired{Children: managed(f.clusterRole())}, ctx.Err()
	}))
	<-rendering
	f.Delete(f.widget)
	close(proceed)
	Eventually(t, func() error { return Mentions(f.operator.Log(), `"outcome":"superseded"`) })
	f.absent(f.widget, role)
}

func TestAChildThatWentWithItsWorkloadIsNotRepaired(t *testing.T) {
	f := prepare(t)
	settings := f.configMap("settings", "x")
	f.bringUp(revisions(managed(settings)))
	f.operator.Quiet(f.widget)
	defer f.operator.DelayWatches("/widgets")()
	f.Delete(f.widget)
	Eventually(t, func() error { return Mentions(f.operator.Log(), "Widget "+f.namespace+"/first has gone meanwhile") })
	Must(t, Same(nil, f.operator.Take().Writes()))
	f.absent(settings)
}
