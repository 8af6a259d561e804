package cluster

import (
	"net/http"
	"testing"

	"github.com/go-logr/logr"
	"github.com/google/go-cmp/cmp"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/phaseline/phaseline/internal/kube/object"
)

var podKind = schema.GroupVersionKind{Version: "v1", Kind: "Pod"}

func pod(version string, generation int64) *unstructured.Unstructured {
	obj := object.Blank(object.Named(podKind, "a"))
	obj.SetResourceVersion(version)
	obj.SetGeneration(generation)
	return obj
}

// fed is a cache of one object that the test feeds by hand.
type fed struct {
	*store
	t        *testing.T
	cluster  *Cluster
	restores int
	changes  int
}

func newFed(t *testing.T) *fed {
	t.Helper()
	c, err := New(&rest.Config{}, &http.Client{}, runtime.NewScheme(), logr.Discard())
	if err != nil {
		t.Fatal(err)
	}
	f, kc := &fed{t: t, cluster: c}, c.cacheFor(cacheKey{podKind, Inputs})
	kc.store = c.newStore(kc, Mapping{})
	kc.watchers = []Watcher{func(_, _ client.Object) { f.changes++ }}
	f.store = kc.store
	c.OnRestore(func() { f.restores++ })
	return f
}

// list repeats a list that is not taken in, as the reflector does. meanwhile comes after the first has begun.
func (f *fed) list(version string, obj *unstructured.Unstructured, meanwhile ...func()) {
	var items []*item
	if obj != nil {
		items = append(items, f.holdListed(obj))
	}
	for range 2 {
		round := f.beginRound(f.t.Context())
		f.beginList()
		for _, do := range meanwhile {
			do()
		}
		meanwhile = nil
		if f.replace(round, items, version) == nil {
			return
		}
	}
	f.t.Fatal("the list was refused twice")
}

func (f *fed) reply(obj *unstructured.Unstructured) { f.cluster.expectReply(object.RefTo(obj))(obj) }

func (f *fed) event(obj *unstructured.Unstructured) {
	if err := f.watchEvent(obj, true); err != nil {
		f.t.Fatal(err)
	}
}

func TestVersionsAreOrderedOnlyFromOneListToTheNext(t *testing.T) {
	type shown struct {
		Version           string
		Changes, Restores int
	}
	for name, c := range map[string]struct {
		then func(*fed)
		want shown
	}{
		"the same list changes nothing": {func(f *fed) { f.list("60", pod("40", 1)) }, shown{"40", 0, 0}},
		"an older list wins":            {func(f *fed) { f.list("30", pod("20", 1)) }, shown{"20", 1, 1}},
		"an older list wins over a reply": {func(f *fed) {
			f.reply(pod("90", 2))
			f.list("55", pod("40", 1))
		}, shown{"40", 2, 1}},
		"a newer list with an older object": {func(f *fed) { f.list("99", pod("20", 1)) }, shown{"20", 1, 1}},
		"a version that is given out again": {func(f *fed) { f.list("99", pod("40", 2)) }, shown{"40", 1, 1}},
		"an object that the backup lacks":   {func(f *fed) { f.list("30", nil) }, shown{"", 1, 1}},
		"replies and events count again after a restore": {func(f *fed) {
			f.list("30", pod("20", 1))
			f.reply(pod("32", 3))
			f.event(pod("31", 2))
		}, shown{"32", 2, 1}},
		"a reply during a list stays ahead of it": {func(f *fed) {
			f.list("60", pod("40", 1), func() { f.reply(pod("61", 2)) })
		}, shown{"61", 1, 0}},
		"a reply shows a restore that no watch has": {func(f *fed) {
			f.reply(pod("20", 1))
			f.list("30", pod("20", 1))
		}, shown{"20", 1, 1}},
		"a reply that a watch has overtaken shows none": {func(f *fed) {
			learn := f.cluster.expectReply(object.Named(podKind, "a"))
			f.event(pod("52", 3))
			learn(pod("51", 2))
		}, shown{"52", 1, 0}},
		"a late reply from before a restore is dropped": {func(f *fed) {
			learn := f.cluster.expectReply(object.Named(podKind, "a"))
			f.list("30", pod("20", 1))
			learn(pod("90", 2))
		}, shown{"20", 1, 1}},
		"an aggregated API may count as it likes": {func(f *fed) {
			f.hasEtcdVersions = false
			f.list("3", pod("2", 1))
		}, shown{"2", 1, 0}},
		"a list with no version is not undone by its watch": {func(f *fed) {
			f.list("", pod("45", 2))
			f.event(pod("40", 1))
		}, shown{"45", 1, 0}},
		"objects with no version change by their content": {func(f *fed) {
			f.list("", pod("", 1))
			f.list("", pod("", 2))
			f.event(pod("", 3))
		}, shown{"", 3, 0}},
	} {
		t.Run(name, func(t *testing.T) {
			f := newFed(t)
			f.list("50", pod("40", 1))
			f.changes = 0
			c.then(f)
			got := shown{f.held(client.ObjectKey{Name: "a"}).resourceVersion(), f.changes, f.restores}
			if diff := cmp.Diff(c.want, got); diff != "" || f.state() != nil {
				t.Errorf("%s%kc", diff, f.state())
			}
		})
	}
}

func TestARelistPutsReadersOffUntilAListThatBeganAfterIt(t *testing.T) {
	f := newFed(t)
	f.list("50", pod("40", 1))
	round := f.beginRound(t.Context())
	f.cluster.Relist()
	if f.replace(round, nil, "60") == nil || f.state() == nil {
		t.Error("the store can be read")
	}
	f.list("70", nil)
	if f.state() != nil {
		t.Error(f.state())
	}
}

func TestAListDoesNotHoldAnUnchangedObjectTwice(t *testing.T) {
	f := newFed(t)
	f.list("50", pod("40", 1))
	known := f.held(client.ObjectKey{Name: "a"})
	if f.holdListed(pod("40", 1)) != known || f.holdListed(pod("40", 2)) == known {
		t.Error("the store's own item has to stand for the same object, and for no other")
	}
}
