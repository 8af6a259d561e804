package engine

import (
	"io"
	"net/http"
	"testing"

	"github.com/go-logr/logr"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/phaseline/phaseline/internal/cli/crdinstall"
	"github.com/phaseline/phaseline/internal/engine/outcome"
	. "github.com/phaseline/phaseline/internal/harness"
	"github.com/phaseline/phaseline/internal/kube/cluster"
	"github.com/phaseline/phaseline/internal/kube/object"
)

// holdUpdate brings a child up, and stops its next update on the way to the server.
func (f *fixture) holdUpdate() (settings *unstructured.Unstructured, lift func()) {
	f.T.Helper()
	settings = f.configMap("settings", "old")
	f.bringUp(revisions(managed(settings), managed(f.configMap("settings", "new"))))
	f.operator.Take()
	lift = f.operator.Hold(Write, "/configmaps/settings")
	f.revise(1)
	Eventually(f.T, func() error {
		return Expect(len(f.operator.Peek().Matching(Write, "/configmaps/settings")) == 1,
			"no update is under way")
	})
	return settings, lift
}

func TestAnUpdateBringsBackNothingThatWasDeletedMeanwhile(t *testing.T) {
	f := prepare(t)
	settings, lift := f.holdUpdate()
	f.Delete(settings)
	f.Delete(f.widget)
	// The garbage collector would hide a child that came back, but not from a watch.
	watcher, err := client.NewWithWatch(shared.Admin.Config, client.Options{})
	Must(t, err)
	list := &unstructured.UnstructuredList{}
	list.SetGroupVersionKind(settings.GroupVersionKind())
	Must(t, watcher.List(t.Context(), list, client.InNamespace(f.namespace)))
	events, err := watcher.Watch(t.Context(), list, client.InNamespace(f.namespace),
		&client.ListOptions{Raw: &metav1.ListOptions{ResourceVersion: list.GetResourceVersion()}})
	Must(t, err)
	defer events.Stop()

	lift()
	Eventually(t, func() error {
		return Expect(len(f.operator.Peek().Matching(http.MethodGet, "/widgets/first")) > 0,
			"the Widget was not asked for")
	})
	f.operator.Stop()
	f.Create(f.configMap("last", ""))
	first, _ := (<-events.ResultChan()).Object.(client.Object)
	Must(t, Same("last", first.GetName()))
}

func TestAnUpdateLeavesANamesakeAlone(t *testing.T) {
	f := prepare(t)
	settings, lift := f.holdUpdate()
	f.Delete(settings)
	f.Create(f.configMap("settings", "theirs"))
	lift()
	f.await(outcome.ReasonConflict, "already exists")
	f.awaitField(settings, "data.key", "theirs")
}

// A restored etcd gives resource versions out again, so a namesake may have the very one that a write was decided on.
func TestNoWriteLandsOnANamesakeOfTheSameResourceVersion(t *testing.T) {
	f := prepare(t)
	httpClient, err := rest.HTTPClientFor(shared.Admin.Config)
	Must(t, err)
	caches, err := cluster.New(shared.Admin.Config, httpClient, f.Client.Scheme(), logr.Discard())
	Must(t, err)
	go func() { _ = caches.Start(t.Context()) }()

	namesake := f.object(widgetKind.GroupVersion().String(), widgetKind.Kind, "first", "")
	f.Create(namesake)
	known := namesake.DeepCopy()
	known.SetUID("deleted")
	known.SetManagedFields(nil)
	changed := known.DeepCopy()
	changed.SetFinalizers([]string{"test.phaseline.io/hold"})
	isSuperseded := func(_ *unstructured.Unstructured, err error) {
		t.Helper()
		Must(t, Expect(outcome.Of(err).State == outcome.Superseded, "the write ended with: %v", err))
	}
	Eventually(t, func() error { return caches.Ready(nil) })

	ctx, own := t.Context(), caches.Own
	isSuperseded(own.Change(ctx, known, changed, "test"))
	isSuperseded(own.Patch(ctx, known, client.RawPatch(types.MergePatchType, []byte(`{"spec":{"revision":1}}`)),
		"test"))
	isSuperseded(own.ReplaceStatus(ctx, known, map[string]any{"fact": "x"}, "test", "status"))
	_, err = own.Apply(ctx, changed, "test")
	Must(t, Expect(apierrors.IsConflict(err), "the apply ended with: %v", err))

	f.Get(namesake)
	Must(t, Same(known.GetResourceVersion(), namesake.GetResourceVersion()))
}

func TestInstallingACRDStopsIfThatHasComeOrGoneSinceItWasChecked(t *testing.T) {
	f := prepare(t)
	theirs, ours := f.gadgetCRD("v1"), &apiextensionsv1.CustomResourceDefinition{}
	Must(t, object.Into(theirs, ours))
	installer, err := crdinstall.New(shared.Admin.Config, []*apiextensionsv1.CustomResourceDefinition{ours})
	Must(t, err)

	for _, meanwhile := range []func(){func() { f.install(theirs) }, func() { f.Delete(theirs); f.AwaitGone(theirs) }} {
		Must(t, installer.Check(t.Context()))
		meanwhile()
		err := installer.Install(t.Context(), io.Discard)
		Must(t, Expect(apierrors.IsConflict(err), "the apply ended with: %v", err))
	}
	Must(t, installer.Check(t.Context()))
	Must(t, installer.Install(t.Context(), io.Discard))
}
