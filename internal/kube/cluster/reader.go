package cluster

import (
	"cmp"
	"context"
	"fmt"
	"hash/maphash"
	"maps"
	"slices"
	"sync"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/phaseline/phaseline/internal/kube/object"
	"github.com/phaseline/phaseline/internal/kube/redact"
)

// The options of a read, which package phaseline documents. Other readers ignore them.
const (
	ConfirmAbsence readOption = iota
	IdentityOnly
)

type readOption int

func (readOption) ApplyToGet(*client.GetOptions)   {}
func (readOption) ApplyToList(*client.ListOptions) {}

// IsIn reports whether the option is among opts.
func (o readOption) IsIn(opts []client.GetOption) bool {
	return slices.Contains(opts, client.GetOption(o))
}

// Reader is the client.Reader of one pass. It tracks and records its reads.
// A read into PartialObjectMetadata costs no request, and has no annotations for a Secret or ConfigMap.
type Reader struct {
	tracker *Tracker
	secrets *redact.Secrets

	mu       sync.Mutex
	versions map[object.ID]string
	snapshot Snapshot
	objects  map[object.ID]*unstructured.Unstructured
	failure  error
}

// NewReader returns a Reader that adds each Secret that it reads to secrets.
func (t *Tracker) NewReader(secrets *redact.Secrets) *Reader {
	return &Reader{
		tracker: t, secrets: secrets, versions: map[object.ID]string{}, snapshot: Snapshot{},
		objects: map[object.ID]*unstructured.Unstructured{},
	}
}

// Get implements client.Reader.
func (r *Reader) Get(
	ctx context.Context, key client.ObjectKey, obj client.Object, opts ...client.GetOption,
) (err error) {
	defer r.noteFailure(&err)
	gvk, err := object.KindOf(obj, r.tracker.scheme)
	if err != nil {
		return err
	}
	if mapping, err := r.tracker.Resolve(ctx, gvk); err == nil && !mapping.Namespaced {
		key.Namespace = ""
	}
	ref := object.NewRef(gvk, key)

	cache, about := inputCache(gvk), named(key)
	_, nameOnly := obj.(*metav1.PartialObjectMetadata)
	if IdentityOnly.IsIn(opts) {
		cache, nameOnly = identityCache(gvk), true
		if cache.scope == metadataOnly {
			about.sort = bySpec
		}
	}
	s, err := r.tracker.open(ctx, cache, about, nil)
	if err != nil {
		return err
	}
	var found *unstructured.Unstructured
	if cached := s.get(key); cached != nil {
		found, err = r.body(ctx, s, cached, ref, nameOnly)
	}
	if found == nil && err == nil && ConfirmAbsence.IsIn(opts) {
		found, err = r.fetch(ctx, ref, "", &r.tracker.fetched, ref.ID)
	}
	if err != nil {
		return err
	}
	r.note(ref, found)
	if found == nil {
		return object.NotFound(ref.ID)
	}
	return object.Into(found, obj)
}

// List implements client.Reader. Items come in order of namespace and name.
func (r *Reader) List(ctx context.Context, list client.ObjectList, opts ...client.ListOption) (err error) {
	defer r.noteFailure(&err)
	gvk, err := object.ItemKindOf(list, r.tracker.scheme)
	if err != nil {
		return err
	}
	query, err := object.NewQuery(opts...)
	if err != nil {
		return err
	}
	cache := inputCache(gvk)
	_, namesOnly := list.(*metav1.PartialObjectMetadataList)
	if slices.Contains(opts, client.ListOption(IdentityOnly)) {
		cache, namesOnly = identityCache(gvk), true
	}
	s, err := r.openFor(ctx, cache, query)
	if err != nil {
		return err
	}
	selected, remaining := s.selectBy(query)

	var items []*unstructured.Unstructured
	for _, cached := range selected {
		ref := object.NewRef(gvk, client.ObjectKeyFromObject(cached))
		item, err := r.body(ctx, s, cached, ref, namesOnly)
		if err != nil {
			return err
		}
		if item != nil {
			r.note(ref, item)
			items = append(items, item)
		}
	}
	return object.IntoList(items, remaining, gvk, list)
}

func (r *Reader) openFor(ctx context.Context, key cacheKey, query object.Query) (*store, error) {
	if query.NeedsBodies() && key.scope != Inputs {
		return nil, fmt.Errorf("cannot select by %s: the bodies of %s are not cached", query.Term(), key.gvk.Kind)
	}
	return r.tracker.open(ctx, key, queried(query), &query)
}

func inputCache(gvk schema.GroupVersionKind) cacheKey {
	if object.IsConfig(gvk.GroupKind()) {
		return cacheKey{gvk, metadataOnly}
	}
	return cacheKey{gvk, Inputs}
}

// identityCache returns the smallest cache that has every object of a kind. That of CRDs is always there.
func identityCache(gvk schema.GroupVersionKind) cacheKey {
	if gvk == crdCache.gvk {
		return crdCache
	}
	return cacheKey{gvk, metadataOnly}
}

// body returns the full object, or what is cached if the caller wants only metadata.
func (r *Reader) body(
	ctx context.Context, s *store, cached client.Object, ref object.Ref, nameOnly bool,
) (*unstructured.Unstructured, error) {
	u, isFull := cached.(*unstructured.Unstructured)
	switch {
	case !nameOnly && r.tracker.user != "":
		return r.fetch(ctx, ref, cached.GetResourceVersion(), &r.tracker.fetched, ref.ID)
	case !nameOnly && object.IsConfig(ref.GroupKind()):
		// The body lasts as long as somebody reads that name.
		r.tracker.subscribe(inputCache(ref.GVK()), named(ref.Key()), nil)
		return r.fetch(ctx, ref, cached.GetResourceVersion(), &s.bodies, ref.Key())
	case isFull:
		return u, nil
	}
	return object.ToUnstructured(cached, r.tracker.scheme)
}

// fetch asks the API server, unless bodies has the object at that version.
func (r *Reader) fetch(
	ctx context.Context, ref object.Ref, version string, bodies *sync.Map, key any,
) (*unstructured.Unstructured, error) {
	known, _ := bodies.Load(key)
	if body, ok := known.(*unstructured.Unstructured); ok && body.GetResourceVersion() == version {
		return body, nil
	}
	body, err := r.tracker.Fetch(ctx, ref)
	if body != nil {
		dropBookkeeping(body)
		bodies.Store(key, body)
	}
	return body, err
}

func (r *Reader) note(ref object.Ref, found *unstructured.Unstructured) {
	version := ""
	if found != nil {
		version = found.GetResourceVersion()
		r.secrets.Learn(found)
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.versions[ref.ID] = version
	r.snapshot[ref] = version
	// A read of the metadata alone does not replace one of the body.
	if earlier := r.objects[ref.ID]; found != nil && (earlier == nil || len(found.Object) >= len(earlier.Object)) {
		r.objects[ref.ID] = found
	}
}

func (r *Reader) noteFailure(err *error) {
	if *err == nil || apierrors.IsNotFound(*err) || IsNotServed(*err) {
		return
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.failure = cmp.Or(r.failure, *err)
}

// Failure returns the first read that failed, even if its caller went on without it.
// An object or a kind that does not exist is an answer, not a failure.
func (r *Reader) Failure() error {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.failure
}

// VersionOf returns the resource version at which an object was read: "" if it was absent.
func (r *Reader) VersionOf(id object.ID) (version string, read bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	version, read = r.versions[id]
	return version, read
}

// Snapshot has the resource versions of objects, and "" for one that is absent.
type Snapshot map[object.Ref]string

// Snapshot returns what has been read so far.
func (r *Reader) Snapshot() Snapshot {
	r.mu.Lock()
	defer r.mu.Unlock()
	return maps.Clone(r.snapshot)
}

// Objects returns those that have been found so far. They are shared: do not change them.
func (r *Reader) Objects() map[object.ID]*unstructured.Unstructured {
	r.mu.Lock()
	defer r.mu.Unlock()
	return maps.Clone(r.objects)
}

var fingerprintSeed = maphash.MakeSeed()

// Fingerprint changes when anything that was read does, one object aside. It holds for this process only.
func (r *Reader) Fingerprint(except object.ID) (sum uint64) {
	type read struct {
		object.ID
		version string
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	for id, version := range r.versions {
		if id != except {
			sum += maphash.Comparable(fingerprintSeed, read{id, version})
		}
	}
	return sum
}
