package conformance

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"sync"

	"github.com/go-logr/logr"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/phaseline/phaseline/internal/harness"
	"github.com/phaseline/phaseline/internal/kube/cluster"
	"github.com/phaseline/phaseline/internal/kube/object"
	"github.com/phaseline/phaseline/internal/workload"
)

// witness watches the cluster from outside the operator.
type witness struct {
	cluster *cluster.Cluster
	admin   client.Client
	masks   Masks

	// watching guards watched.
	watching sync.Mutex
	watched  sets.Set[schema.GroupVersionKind]

	mu sync.Mutex
	// objects are those that have come since begin. furniture was there before.
	objects   map[types.UID]*unstructured.Unstructured
	furniture sets.Set[types.UID]
	// latest has the furniture too.
	latest map[object.ID]client.Object
	// ledger has a line for each creation, deletion and rewritten Secret.
	ledger []string
	// generated are the values that the operator has generated, in any run.
	generated []string
	// described keeps the text of each version of an object, since runs ask for the state many times a second.
	described map[description]string
}

type description struct {
	obj        *unstructured.Unstructured
	withStatus bool
}

func newWitness(admin *harness.Admin, masks Masks) *witness {
	t := admin.T
	t.Helper()
	httpClient, err := rest.HTTPClientFor(admin.Admin.Config)
	harness.Must(t, err)
	w := &witness{
		admin: admin.Client, masks: masks,
		watched: sets.New[schema.GroupVersionKind](), furniture: sets.New[types.UID](),
		objects: map[types.UID]*unstructured.Unstructured{}, latest: map[object.ID]client.Object{},
		described: map[description]string{},
	}
	w.cluster, err = cluster.New(admin.Admin.Config, httpClient, admin.Scheme, logr.New(nil))
	harness.Must(t, err)
	ended := make(chan error)
	go func() { ended <- w.cluster.Start(t.Context()) }()
	t.Cleanup(func() { harness.Must(t, <-ended) })
	return w
}

// watch returns once the witness knows the objects of the kinds. Those that exist by then are furniture.
func (w *witness) watch(ctx context.Context, kinds ...schema.GroupVersionKind) error {
	w.watching.Lock()
	defer w.watching.Unlock()
	for _, gvk := range kinds {
		// The engine's own cache of CRDs is another shape.
		if w.watched.Has(gvk) || gvk.GroupKind() == object.CRD {
			continue
		}
		existing := &metav1.PartialObjectMetadataList{}
		existing.SetGroupVersionKind(gvk)
		// A kind may be served only later, and then has no objects yet.
		if err := w.admin.List(ctx, existing); client.IgnoreNotFound(err) != nil && !meta.IsNoMatchError(err) {
			return err
		}
		w.mu.Lock()
		for _, obj := range existing.Items {
			w.furniture.Insert(obj.UID)
		}
		w.mu.Unlock()
		w.watched.Insert(gvk)
		w.cluster.Watch(gvk, cluster.Inputs, w.see)
	}
	return w.cluster.Replay(ctx)
}

func (w *witness) watches(kind schema.GroupVersionKind) bool {
	w.watching.Lock()
	defer w.watching.Unlock()
	return w.watched.Has(kind)
}

// watchWritten has the witness watch each kind before the operator first writes it. A kind need not declare those.
func (w *witness) watchWritten(next http.RoundTripper) http.RoundTripper {
	return harness.RoundTripper(func(req *http.Request) (*http.Response, error) {
		if info := harness.InfoOf(req); isCounted(req) {
			resource := schema.GroupVersion{Group: info.APIGroup, Version: info.APIVersion}.WithResource(info.Resource)
			// What cannot be watched, such as a TokenReview, is not stored either.
			if kind, err := w.admin.RESTMapper().KindFor(resource); err == nil && !w.watches(kind) {
				_ = w.watch(context.WithoutCancel(req.Context()), kind)
			}
		}
		return next.RoundTrip(req)
	})
}

func (w *witness) see(before, after client.Object) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.latest[object.RefTo(cmp.Or(after, before)).ID] = after
	if before != nil && (after == nil || after.GetUID() != before.GetUID()) {
		if known := w.objects[before.GetUID()]; known != nil {
			w.note("deleted", known)
			delete(w.objects, before.GetUID())
		}
	}
	obj, present := after.(*unstructured.Unstructured)
	if !present || w.furniture.Has(obj.GetUID()) || obj.GetKind() == "ServiceAccount" && obj.GetName() == "default" {
		return
	}
	if workload.HoldsValues(obj) {
		w.learnValues(obj)
	}
	if known := w.objects[obj.GetUID()]; known == nil {
		w.note("created", obj)
	} else if obj.GetKind() == "Secret" && contentOf(known) != contentOf(obj) {
		w.note("rewrote", obj)
	}
	w.objects[obj.GetUID()] = obj
}

// contentOf leaves the addresses of Services out of a Secret's data, since a restore hands out new ones.
func contentOf(secret *unstructured.Unstructured) string {
	secret = secret.DeepCopy()
	decodeData(secret)
	return clusterIP.ReplaceAllString(fmt.Sprint(secret.Object["data"]), "*")
}

func (w *witness) learnValues(store *unstructured.Unstructured) {
	for _, value := range workload.ValuesIn(store) {
		w.generated = append(w.generated, formsOf(value)...)
	}
	// A child may have been seen before its values.
	clear(w.described)
}

func (w *witness) note(what string, obj *unstructured.Unstructured) {
	if isCompared(obj) {
		w.ledger = append(w.ledger, w.line(what, obj))
	}
}

func (w *witness) line(what string, obj *unstructured.Unstructured) string {
	return what + " " + w.steady(object.RefTo(obj).String())
}

func (w *witness) isFurniture(uid types.UID) bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.furniture.Has(uid)
}

// begin takes all that there is for furniture.
func (w *witness) begin() {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.furniture.Insert(slices.Collect(maps.Keys(w.objects))...)
	w.objects, w.ledger = map[types.UID]*unstructured.Unstructured{}, nil
	clear(w.described)
}

func (w *witness) find(obj client.Object) client.Object {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.latest[object.RefTo(obj).ID]
}

func (w *witness) present() []*unstructured.Unstructured {
	w.mu.Lock()
	defer w.mu.Unlock()
	return slices.Collect(maps.Values(w.objects))
}
