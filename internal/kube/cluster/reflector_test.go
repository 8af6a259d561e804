package cluster

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"sync/atomic"
	"testing"
	"time"

	"github.com/go-logr/logr"
	"github.com/google/go-cmp/cmp"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/rest"
)

// servedBy returns a Cluster whose API server is that handler.
func servedBy(t *testing.T, handler http.HandlerFunc) *Cluster {
	t.Helper()
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", runtime.ContentTypeJSON)
		handler(w, r)
	}))
	c, err := New(&rest.Config{Host: server.URL, QPS: -1}, server.Client(), runtime.NewScheme(), logr.Discard())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		c.shutdown()
		c.running.Wait()
		server.Close()
	})
	return c
}

func TestOnlyAWatchThatHasEndedOnTimeIsResumed(t *testing.T) {
	t.Parallel()
	requests := make(chan string, 10)
	c := servedBy(t, func(w http.ResponseWriter, r *http.Request) {
		version := r.URL.Query().Get("resourceVersion")
		if !r.URL.Query().Has("watch") {
			requests <- "list from " + version
			fmt.Fprint(w, `{"metadata": {"resourceVersion": "5"}, "items": []}`)
			return
		}
		requests <- "watch from " + version
		if version == "5" {
			fmt.Fprintln(w, `{"type": "BOOKMARK", `+
				`"object": {"apiVersion": "v1", "kind": "Pod", "metadata": {"resourceVersion": "9"}}}`)
			timeout, _ := time.ParseDuration(r.URL.Query().Get("timeoutSeconds") + "s")
			<-time.After(timeout)
		}
	})
	key, mapping := cacheKey{podKind, Inputs}, Mapping{Resource: podKind.GroupVersion().WithResource("pods")}
	f := &reflector{
		cluster: c, key: key, mapping: mapping, store: c.newStore(c.cacheFor(key), mapping),
		timeout: time.Second,
	}
	if err := f.listAndWatch(t.Context()); err != nil {
		t.Fatal(err)
	}
	close(requests)
	var got []string
	for request := range requests {
		got = append(got, request)
	}
	if diff := cmp.Diff([]string{"list from ", "watch from 5", "watch from 9"}, got); diff != "" {
		t.Error(diff)
	}
}

func TestAnAggregatedAPIThatComesBackRequeuesItsReaders(t *testing.T) {
	t.Parallel()
	gvk := schema.GroupVersionKind{Group: "metrics.test", Version: "v1", Kind: "Sample"}
	var isGone atomic.Bool
	c := servedBy(t, func(w http.ResponseWriter, r *http.Request) {
		switch {
		case r.URL.Path == "/apis":
			fmt.Fprint(w, `{"apiVersion": "v1", "kind": "APIGroupList", "groups": []}`)
		case isGone.Load():
			http.NotFound(w, r)
		case r.URL.Path == "/apis/metrics.test/v1":
			fmt.Fprint(w, `{"apiVersion": "v1", "kind": "APIResourceList",
				"resources": [{"name": "samples", "kind": "Sample"}]}`)
		default:
			fmt.Fprint(w, `{"items": []}`)
		}
	})
	if err := c.kinds.definitions.replace(t.Context(), nil, "1"); err != nil {
		t.Fatal(err)
	}
	var requeues atomic.Int32
	tracker := c.NewTracker(func() { requeues.Add(1) })
	read := func() error {
		_, err := tracker.Labelled(t.Context(), gvk, "owner")
		return err
	}
	// await also lets the time pass for which an answer is trusted or doubted.
	await := func(what string, isTrue func() bool) {
		t.Helper()
		check := func(ctx context.Context) (bool, error) {
			c.kinds.update(gvk.GroupVersion(), func(d *discovered) {
				d.at = time.Now().Add(-absenceTTL)
				if !d.deniedSince.IsZero() {
					d.deniedSince = d.deniedSince.Add(-lossGracePeriod)
				}
			})
			c.recheckLosses(ctx)
			return isTrue(), nil
		}
		if err := wait.PollUntilContextTimeout(t.Context(), 10*time.Millisecond, time.Minute, true, check); err != nil {
			t.Fatal(what, ": ", err)
		}
	}
	if err := read(); err != nil {
		t.Fatal(err)
	}

	isGone.Store(true)
	await("the loss", func() bool { return IsNotServed(read()) })
	before := requeues.Load()
	isGone.Store(false)
	await("the return", func() bool { return len(c.storesOf(gvk)) == 1 && requeues.Load() > before })
	if err := read(); err != nil {
		t.Error(err)
	}
}
