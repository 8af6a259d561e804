package cluster

import (
	"cmp"
	"context"
	"hash/maphash"
	"sync"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/phaseline/phaseline/internal/object"
	"github.com/phaseline/phaseline/internal/redact"
)

// ConfirmAbsence is an option of Get: "not found" is checked with the API server. Use it before
// generating a value that must be made only once. Other readers ignore it.
var ConfirmAbsence client.GetOption = confirmAbsence{}

type confirmAbsence struct{}

func (confirmAbsence) ApplyToGet(*client.GetOptions) {}

// Reader is the client.Reader of one pass. Its reads are tracked, and it keeps account of them.
type Reader struct {
	tracker *Tracker
	secrets *redact.Secrets

	mu       sync.Mutex
	versions map[object.ID]string
	failure  error
}

// NewReader returns a Reader that tells secrets of every Secret that it reads.
func (t *Tracker) NewReader(secrets *redact.Secrets) *Reader {
	return &Reader{tracker: t, secrets: secrets, versions: map[object.ID]string{}}
}

// Get implements client.Reader.
func (r *Reader) Get(ctx context.Context, key client.ObjectKey, obj client.Object, opts ...client.GetOption) (err error) {
	defer r.noteFailure(&err)
	gvk, err := object.KindOf(obj, r.tracker.scheme)
	if err != nil {
		return err
	}
	if mapping, err := r.tracker.Resolve(ctx, gvk); err == nil && !mapping.Namespaced {
		key.Namespace = ""
	}
	ref := object.NewRef(gvk, key)

	found, err := r.get(ctx, ref)
	for _, opt := range opts {
		if opt == ConfirmAbsence && found == nil && err == nil {
			found, err = r.tracker.Fetch(ctx, ref)
		}
	}
	if err != nil {
		return err
	}
	r.note(ref.ID, found)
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
	s, err := r.tracker.open(ctx, inputView(gvk), topic{query: query.String()}, &query)
	if err != nil {
		return err
	}

	var items []*unstructured.Unstructured
	for _, cached := range s.matching(query.Matches) {
		ref := object.NewRef(gvk, client.ObjectKeyFromObject(cached))
		item, whole := cached.(*unstructured.Unstructured)
		if !whole {
			if item, err = r.get(ctx, ref); err != nil {
				return err
			}
		}
		if item != nil {
			r.note(ref.ID, item)
			items = append(items, item)
		}
	}
	return object.IntoList(items, gvk, list)
}

func inputView(gvk schema.GroupVersionKind) viewKey {
	if isBulky(gvk.GroupKind()) {
		return viewKey{gvk, identities}
	}
	return viewKey{gvk, Inputs}
}

func (r *Reader) get(ctx context.Context, ref object.Ref) (*unstructured.Unstructured, error) {
	s, err := r.tracker.open(ctx, inputView(ref.GVK()), topic{name: ref.Key()}, nil)
	if err != nil {
		return nil, err
	}
	cached := s.get(ref.Key())
	if u, whole := cached.(*unstructured.Unstructured); whole || cached == nil {
		return u, nil
	}
	if !isBulky(ref.GroupKind()) {
		return object.ToUnstructured(cached, r.tracker.scheme)
	}

	aside, _ := s.aside.Load(ref.Key())
	if body, ok := aside.(*unstructured.Unstructured); ok && body.GetResourceVersion() == cached.GetResourceVersion() {
		return body, nil
	}
	body, err := r.tracker.Fetch(ctx, ref)
	if body != nil {
		s.aside.Store(ref.Key(), body)
	}
	return body, err
}

func (r *Reader) note(id object.ID, found *unstructured.Unstructured) {
	version := ""
	if found != nil {
		version = found.GetResourceVersion()
		r.secrets.Learn(found)
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.versions[id] = version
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

var fingerprintSeed = maphash.MakeSeed()

// Fingerprint changes when anything that was read does, one object aside. It holds for this process only.
func (r *Reader) Fingerprint(except object.ID) uint64 {
	type read struct {
		object.ID
		version string
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	var sum uint64
	for id, version := range r.versions {
		if id != except {
			sum += maphash.Comparable(fingerprintSeed, read{id, version})
		}
	}
	return sum
}
