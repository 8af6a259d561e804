package engine

import (
	"context"
	"fmt"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/discovery"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/phaseline/phaseline/internal/cli/offline"
	"github.com/phaseline/phaseline/internal/engine/child"
	"github.com/phaseline/phaseline/internal/engine/outcome"
	. "github.com/phaseline/phaseline/internal/harness"
	"github.com/phaseline/phaseline/pkg/phaseline"
)

func TestPitfall16ALaggingCacheCostsNoSecondWrite(t *testing.T) {
	f := prepare(t)
	lift := f.operator.DelayWatches("/secrets")
	var generated atomic.Int32
	f.bringUp(f.password(&generated))
	before := generated.Load()
	f.operator.Settle(f.widget)
	lift()
	f.operator.Settle(f.widget)
	Must(t, Same(before, generated.Load()))
	Must(t, Same([]string{"secrets/password"}, f.written(Write)))
}

func TestPitfall16ALostReplyRegeneratesNothing(t *testing.T) {
	f := prepare(t)
	defer f.operator.DelayWatches("/secrets")()
	lift := f.operator.LoseReplies(Write, "/secrets/password")
	f.start(f.password(new(atomic.Int32)))
	secret := f.object("v1", "Secret", "password", "")
	f.Await(secret)
	first := Field(secret, "data.password")
	lift()
	f.awaitReady()
	f.operator.Settle(f.widget)
	f.awaitField(secret, "data.password", first)
}

func TestPitfall16AnUnlabelledValueIsReadBackAndADeletedOneIsNot(t *testing.T) {
	f := prepare(t)
	secret := f.object("v1", "Secret", "password", "data: {password: b2xk}")
	f.Create(f.widget)
	secret.SetOwnerReferences([]metav1.OwnerReference{*metav1.NewControllerRef(f.widget, widgetKind)})
	f.As("predecessor").Create(secret)
	f.startOperator(f.password(new(atomic.Int32)))
	f.awaitReady()
	f.awaitField(secret, "data.password", "b2xk")

	// The caches of children and of inputs hear of a deletion in either order.
	for range 4 {
		deleted := Field(secret, "data.password")
		f.Delete(secret)
		f.AwaitReplaced(secret)
		Must(t, Expect(Field(secret, "data.password") != deleted, "the password came back"))
	}
}

func TestPitfall17AChildThatLostItsLabelIsNotLost(t *testing.T) {
	f := prepare(t)
	settings := f.configMap("settings", "x")
	f.bringUp(revisions(managed(settings)))
	Must(t, Same(nil, f.operator.Take().Matching(http.MethodGet, "/configmaps/settings")))

	f.Patch(settings, `[{op: remove, path: /metadata/labels}]`)
	f.Await(settings, func() error { return Expect(child.IsLabelled(settings), "it has no label") })
	f.Intact(settings)

	f.operator.Stop()
	f.Patch(settings, `[{op: remove, path: /metadata/labels}]`)
	f.operator.Start()
	f.Await(settings, func() error { return Expect(child.IsLabelled(settings), "it has no label") })

	// Here it has no label at the moment at which it is no longer wanted.
	f.Patch(f.widget, `{metadata: {annotations: {%s: "true"}}}`, phaseline.PausedAnnotation)
	f.await(outcome.ReasonPaused)
	f.Patch(settings, `[{op: remove, path: /metadata/labels}]`)
	f.Patch(f.widget, `{metadata: {annotations: null}, spec: {revision: 1}}`)
	f.AwaitGone(settings)
}

// dependent is a Workload that waits for an object.
type dependent struct {
	rendering
	need client.Object
}

func (d dependent) Dependencies(context.Context, *request) ([]phaseline.Dependency, error) {
	return []phaseline.Dependency{{Object: d.need}}, nil
}

func TestAReadOfAnIdentityIsTrackedAndCachesNoBody(t *testing.T) {
	f := prepare(t)
	account, output := f.account("theirs"), f.configMap("output", "")
	account.Object["automountServiceAccountToken"] = false
	f.Create(account)
	f.bringUp(renderFunc(func(ctx context.Context, req *request) (phaseline.Desired, error) {
		found := &corev1.ServiceAccount{}
		err := req.Reader.Get(ctx, client.ObjectKey{Namespace: f.namespace, Name: "theirs"}, found,
			phaseline.IdentityOnly)
		value := fmt.Sprint(found.Labels["team"], " ", found.AutomountServiceAccountToken)
		return phaseline.Desired{Children: managed(f.configMap("output", value))}, err
	}))
	f.Patch(account, `{metadata: {labels: {team: shop}}}`)
	f.awaitField(output, "data.key", "shop <nil>")
}

func TestPitfall18InputsWakeTheirReaders(t *testing.T) {
	f := prepare(t)
	f.bringUp(renderFunc(func(ctx context.Context, req *request) (phaseline.Desired, error) {
		input, accounts := &corev1.ConfigMap{}, &corev1.ServiceAccountList{}
		if err := req.Reader.Get(ctx, client.ObjectKey{Namespace: f.namespace, Name: "input"},
			input); client.IgnoreNotFound(err) != nil {
			return phaseline.Desired{}, err
		}
		err := req.Reader.List(ctx, accounts, client.InNamespace(f.namespace), client.HasLabels{"chosen"})
		value := input.Data["key"]
		for _, account := range accounts.Items {
			value += "+" + account.Name
		}
		return phaseline.Desired{Children: managed(f.configMap("output", value))}, err
	}))
	input, output, account := f.configMap("input", "late"), f.configMap("output", ""), f.account("a")
	f.Create(input, account)
	f.awaitField(output, "data.key", "late")
	f.Patch(input, `{data: {key: changed}}`)
	f.awaitField(output, "data.key", "changed")
	f.Patch(account, `{metadata: {labels: {chosen: "yes"}}}`)
	f.awaitField(output, "data.key", "changed+a")
	f.Delete(input)
	f.awaitField(output, "data.key", "+a")
	f.Patch(account, `{metadata: {labels: null}}`)
	f.awaitField(output, "data.key", "")
	f.operator.Quiet(f.widget)
}

func TestPitfall18ADependencyThatTurnsReadyWakesItsDependants(t *testing.T) {
	f := prepare(t)
	job, settings := f.job(""), f.configMap("settings", "x")
	f.start(dependent{rendering{renderFunc: revisions(managed(settings))}, job.DeepCopy()})
	f.await(outcome.ReasonDependencyNotReady, "Job "+f.namespace+"/work does not exist")
	f.Create(job)
	f.await(outcome.ReasonDependencyNotReady, "has not finished")
	f.absent(settings)
	f.finish(job)
	f.awaitReady()
	f.Get(settings)
}

func TestPitfall19AnAbsentKindHoldsUpOnlyItsUsers(t *testing.T) {
	f := prepare(t)
	gadget, crd := f.gadget("v1", "late"), f.gadgetCRD("v1")
	f.start(revisions(managed(gadget), managed(f.configMap("settings", "x"))))
	f.await(outcome.ReasonKindNotServed, "Gadget", f.gadgetGroup())
	other := f.newWidget("other")
	other.Spec.Revision = 1
	f.Create(other)
	f.awaitOf(other, outcome.ReasonSucceeded)
	f.operator.Quiet(f.widget)

	f.install(crd)
	f.awaitReady()
	f.Get(gadget)

	f.Delete(crd)
	f.AwaitGone(crd)
	f.await(outcome.ReasonKindNotServed)
	f.install(f.gadgetCRD("v1"))
	f.AwaitReplaced(gadget)
	f.awaitReady()
}

func TestPitfall19AForbiddenKindFailsOnlyItsUsers(t *testing.T) {
	f := prepare(t)
	role := Object(t, `{apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRole, metadata: {name: %s}, rules: [
		{apiGroups: [test.phaseline.io, apiextensions.k8s.io], resources: ["*"], verbs: ["*"]},
		{apiGroups: [""], resources: [configmaps, events], verbs: ["*"]}]}`, f.namespace)
	f.Create(role)
	f.Run("create", "clusterrolebinding", f.namespace, "--clusterrole", f.namespace, "--user", f.namespace)
	var err error
	f.operator.User, err = f.AddUser(f.namespace)
	Must(t, err)

	f.start(revisions(managed(f.account("web")), managed(f.configMap("settings", "x"))))
	f.await(outcome.ReasonForbidden, "serviceaccounts is forbidden")
	other := f.newWidget("other")
	other.Spec.Revision = 1
	f.Create(other)
	f.awaitOf(other, outcome.ReasonSucceeded)

	f.Patch(role, `[{op: add, path: /rules/1/resources/-, value: serviceaccounts}]`)
	f.awaitReady()
}

func TestAWatchEndsWithItsLastReader(t *testing.T) {
	f := prepare(t)
	watching := func(count int) {
		Eventually(t, func() error { return Same(count, f.operator.Watches("/api/v1/serviceaccounts")) })
	}
	f.bringUp(revisions(managed(f.account("web"))))
	watching(1)
	f.revise(1)
	f.awaitReady()
	f.operator.Settle(f.widget)
	Must(t, Same(nil, f.widget.Status.ChildKinds))
	watching(0)
}

func TestOfflineScopesAreThoseOfTheServer(t *testing.T) {
	_, lists, err := discovery.NewDiscoveryClientForConfigOrDie(shared.Admin.Config).ServerGroupsAndResources()
	// The groups of other tests come and go.
	Must(t, Expect(err == nil || discovery.IsGroupDiscoveryFailedError(err), "discovery: %v", err))
	Must(t, Expect(len(lists) > 15, "only %d groups were found", len(lists)))
	for _, list := range lists {
		for _, resource := range list.APIResources {
			if gvk := schema.FromAPIVersionAndKind(list.GroupVersion, resource.Kind); !strings.Contains(resource.Name,
				"/") {
				Must(t, Expect(resource.Namespaced == offline.BuiltInScope(gvk), "%s is namespaced: %t", gvk,
					resource.Namespaced))
			}
		}
	}
}
