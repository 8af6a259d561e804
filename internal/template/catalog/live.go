package catalog

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"golang.org/x/sync/singleflight"
	"k8s.io/apiextensions-apiserver/pkg/apihelpers"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/discovery"

	"github.com/phaseline/phaseline/internal/engine/outcome"
	"github.com/phaseline/phaseline/internal/kube/cluster"
	"github.com/phaseline/phaseline/internal/kube/object"
	"github.com/phaseline/phaseline/internal/template/fit"
)

// CRDReconciler caches a cluster's schemas until their CRD changes, and built-in ones for maxAge.
type CRDReconciler struct {
	cluster *cluster.Cluster
	maxAge  time.Duration

	loading singleflight.Group
	// entries is keyed by GroupVersionKind for custom kinds, GroupVersion for built-in ones, and empty structs.
	entries sync.Map
}

type entry struct {
	value    any
	revision string
	at       time.Time
}

type servedKinds struct{}

// NewCRDReconciler has to be called before the cluster starts.
func NewCRDReconciler(c *cluster.Cluster, maxAge time.Duration) *CRDReconciler {
	r := &CRDReconciler{cluster: c, maxAge: maxAge}
	c.WatchDefinitions(r.drop)
	return r
}

func (r *CRDReconciler) drop(kind schema.GroupKind) {
	for key := range r.entries.Range {
		if gvk, ok := key.(schema.GroupVersionKind); ok && gvk.GroupKind() == kind {
			r.entries.Delete(key)
		}
	}
}

// cached calls load once for a key and revision. Without a revision the result expires.
func cached[V any](r *CRDReconciler, key any, revision string, load func() (V, error)) (V, error) {
	stored, _ := r.entries.Load(key)
	known, ok := stored.(entry)
	if !ok || known.revision != revision || revision == "" && time.Since(known.at) > r.maxAge {
		loaded, err, _ := r.loading.Do(fmt.Sprintf("%#v %s", key, revision), func() (any, error) { return load() })
		if err != nil {
			return *new(V), outcome.Of(err)
		}
		known = entry{value: loaded, revision: revision, at: time.Now()}
		r.entries.Store(key, known)
	}
	value, _ := known.value.(V)
	return value, nil
}

// For returns the Catalog of one workload, which is requeued when a kind that it asked for changes.
func (r *CRDReconciler) For(tracker *cluster.Tracker) Catalog { return live{r, tracker} }

type live struct {
	*CRDReconciler
	tracker *cluster.Tracker
}

func (l live) Describe(ctx context.Context, gvk schema.GroupVersionKind) (Kind, error) {
	mapping, err := l.tracker.Definition(ctx, gvk)
	if err != nil {
		return Kind{}, outcome.Of(err)
	}
	if mapping.Definition != nil {
		return cached(l.CRDReconciler, gvk, mapping.Revision(), func() (Kind, error) {
			return l.loadCustom(ctx, mapping.Definition.Name, gvk.Version)
		})
	}
	schemas, err := cached(l.CRDReconciler, gvk.GroupVersion(), "", func() (map[string]*fit.Schema, error) {
		return l.loadBuiltIn(ctx, gvk.GroupVersion())
	})
	return Kind{Namespaced: mapping.Namespaced, StatusSubresource: true, Schema: schemas[gvk.Kind]}, err
}

// loadCustom fetches a CRD, since the cache leaves their schemas out.
func (l live) loadCustom(ctx context.Context, name, version string) (Kind, error) {
	definition, err := l.cluster.Own.Fetch(ctx, object.Named(object.CRD.WithVersion("v1"), name))
	if err != nil {
		return Kind{}, err
	}
	crd := &apiextensionsv1.CustomResourceDefinition{}
	if definition == nil || object.Into(definition, crd) != nil || !apihelpers.HasServedCRDVersion(crd, version) {
		return Kind{}, outcome.Supersede("CRD %s has changed meanwhile", name)
	}
	return describeCRD(crd, version)
}

func (l live) loadBuiltIn(ctx context.Context, gv schema.GroupVersion) (map[string]*fit.Schema, error) {
	prefix := "apis"
	if gv.Group == "" {
		prefix = "api"
	}
	document, err := l.cluster.Discovery().RESTClient().Get().AbsPath("openapi", "v3", prefix, gv.Group, gv.Version).
		SetHeader("Accept", runtime.ContentTypeJSON).Do(ctx).Raw()
	if apierrors.IsNotFound(err) && !cluster.IsBuiltIn(gv.Group) {
		return nil, nil // An aggregated API need not describe itself.
	}
	if apierrors.IsNotFound(err) {
		err = l.cluster.NoteFailure(cluster.ErrNoEndpoint)
	}
	if err != nil {
		return nil, fmt.Errorf("read the schemas of %s: %w", gv, err)
	}
	return fit.FromOpenAPI(document, gv.Group, gv.Version)
}

func (l live) Locate(ctx context.Context, gvk schema.GroupVersionKind) (schema.GroupVersionKind, error) {
	_, missing := l.tracker.Definition(ctx, gvk)
	if missing == nil {
		return gvk, nil
	}
	if !cluster.IsNotServed(missing) {
		return gvk, outcome.Of(missing)
	}

	all, err := l.served(ctx)
	if err != nil {
		return gvk, err
	}
	var sameName []schema.GroupVersionKind
	for _, other := range all {
		if !strings.EqualFold(other.Kind, gvk.Kind) {
			continue
		}
		if other, err := l.cluster.AnyVersion(ctx, other.GroupVersionKind); err == nil {
			sameName = append(sameName, other)
		}
	}
	if other, found := sameKind(gvk, sameName); found {
		return other, nil
	}
	isAnother := func(other schema.GroupVersionKind) bool { return other.GroupKind() != sameName[0].GroupKind() }
	if len(sameName) > 0 && !slices.ContainsFunc(sameName, isAnother) {
		return sameName[0], nil
	}
	return gvk, missing
}

func (l live) Find(ctx context.Context, name string) (schema.GroupVersionKind, error) {
	all, err := l.served(ctx)
	if err != nil {
		return schema.GroupVersionKind{}, err
	}
	found, err := theOneCalled(name, all)
	if err != nil {
		return found, err
	}
	return l.cluster.AnyVersion(ctx, found)
}

// served lists all kinds. Discovery lags behind CRDs, so those come first.
func (l live) served(ctx context.Context) (all []served, _ error) {
	var crds apiextensionsv1.CustomResourceDefinitionList
	if err := l.tracker.ListCached(ctx, &crds); err != nil {
		return nil, outcome.Of(err)
	}
	for _, crd := range crds.Items {
		if version, err := apihelpers.GetCRDStorageVersion(&crd); err == nil {
			all = append(all, servedBy(&crd, version))
		}
	}
	discovered, err := cached(l.CRDReconciler, servedKinds{}, "", func() ([]served, error) { return l.discover(ctx) })
	return append(all, discovered...), err
}

func (l live) discover(ctx context.Context) ([]served, error) {
	lists, err := l.cluster.Discovery().ServerPreferredResourcesWithContext(ctx)
	if err := l.checkDiscovery(lists, err); err != nil {
		return nil, err
	}
	var kinds []served
	for _, list := range lists {
		for _, resource := range list.APIResources {
			kind := schema.FromAPIVersionAndKind(list.GroupVersion, resource.Kind)
			kinds = append(kinds, served{kind, append(resource.ShortNames, resource.Name)})
		}
	}
	return kinds, nil
}

func (l live) checkDiscovery(lists []*metav1.APIResourceList, err error) error {
	// An aggregated API that is down must not block the others. But client-go also hides a 404 of the core group.
	isAnswered := err == nil || discovery.IsGroupDiscoveryFailedError(err)
	hasCore := slices.ContainsFunc(lists, func(list *metav1.APIResourceList) bool {
		return list.GroupVersion == "v1" && len(list.APIResources) > 0
	})
	switch {
	case isAnswered && hasCore:
		return nil
	case isAnswered || apierrors.IsNotFound(err):
		return fmt.Errorf("discover the served kinds: %w", l.cluster.NoteFailure(cluster.ErrNoEndpoint))
	default:
		return fmt.Errorf("discover the served kinds: %w", err)
	}
}
