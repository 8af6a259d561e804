package cluster

import (
	"context"
	"slices"
	"sync"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/phaseline/phaseline/internal/kube/kubeerr"
	"github.com/phaseline/phaseline/internal/kube/object"
	"github.com/phaseline/phaseline/internal/kube/redact"
)

// Tracker is the Cluster as one workload uses it: it remembers what the workload read from the caches,
// and requeues the workload when any of that changes. What it returns is shared: do not change it.
type Tracker struct {
	*Cluster
	*Client
	Requeue func()
	// specInputs are the kinds whose status changes are ignored, if they are read by name.
	specInputs []schema.GroupKind

	// user is who Client impersonates. fetched holds what was read in this pass as that user, since the caches have our
	// rights.
	user    string
	fetched sync.Map // of object.ID to *unstructured.Unstructured

	// reads is guarded by Cluster.mu, and queuedIn by that of the batches.
	reads    map[subscription]reading
	queuedIn []*batch
}

type reading struct {
	// position is the Tracker's among the readers of the topic, of which there may be thousands.
	position int32
	// isUsed says that it was read since the last Sweep.
	isUsed bool
}

type subscription struct {
	cache *kindCache
	topic topic
}

// NewTracker returns a Tracker that calls requeue, which must not block.
func (c *Cluster) NewTracker(requeue func(), specInputs ...schema.GroupKind) *Tracker {
	return &Tracker{
		Cluster: c, Client: c.Own, Requeue: requeue, specInputs: specInputs, reads: map[subscription]reading{},
	}
}

// ActAs has requests made, and objects read, with the rights of a user, or with the operator's for "". Caches
// still show changes, names and labels. It forgets what the user has read. Call it between passes.
func (t *Tracker) ActAs(user string) error {
	t.fetched.Clear()
	if user == t.user {
		return nil
	}
	impersonating, err := t.as(user)
	if err == nil {
		t.user = user
		t.Client = impersonating
	}
	return err
}

// BeforeWrites has each write wait for check, and end with its error; nil undoes that. Call it between passes.
func (t *Tracker) BeforeWrites(check func(context.Context) error) {
	t.Client = &Client{cluster: t.Cluster, dynamic: t.dynamic, beforeWrite: check}
}

// Child returns a labelled child, or nil. A miss does not prove absence: the label may have been removed.
func (t *Tracker) Child(ctx context.Context, ref object.Ref) (*unstructured.Unstructured, error) {
	s, err := t.open(ctx, cacheKey{ref.GVK(), Children}, named(ref.Key()), nil)
	if err != nil {
		return nil, err
	}
	obj, _ := s.get(ref.Key()).(*unstructured.Unstructured)
	return obj, nil
}

// LastState returns the last state of a Job that was deleted while it was being read as a child, or nil.
func (t *Tracker) LastState(ctx context.Context, ref object.Ref) (*unstructured.Unstructured, error) {
	s, err := t.open(ctx, cacheKey{ref.GVK(), Children}, named(ref.Key()), nil)
	if err != nil {
		return nil, err
	}
	last, _ := s.bodies.Load(ref.Key())
	obj, _ := last.(*unstructured.Unstructured)
	return obj, nil
}

// Labelled returns the children of one kind that carry an owner's label.
func (t *Tracker) Labelled(
	ctx context.Context, gvk schema.GroupVersionKind, ownerLabel string,
) ([]*unstructured.Unstructured, error) {
	s, err := t.open(ctx, cacheKey{gvk, Children}, byTerm.of(ownerLabel), nil)
	if err != nil {
		return nil, err
	}
	var children []*unstructured.Unstructured
	for _, obj := range s.indexed(ownerLabel) {
		if u, ok := obj.(*unstructured.Unstructured); ok {
			children = append(children, u)
		}
	}
	return children, nil
}

// Identity returns the name, version, labels and owners of any object, or nil if there is none.
func (t *Tracker) Identity(ctx context.Context, ref object.Ref) (metav1.Object, error) {
	s, err := t.open(ctx, identityCache(ref.GVK()), named(ref.Key()), nil)
	if err != nil {
		return nil, err
	}
	return s.get(ref.Key()), nil
}

// IsTaken reports whether an object that the cache of children lacks has a name. No change of that requeues the
// workload. Its cache leaves the children out, unless one with all objects runs anyway.
func (t *Tracker) IsTaken(ctx context.Context, ref object.Ref) (bool, error) {
	key := identityCache(ref.GVK())
	if t.storeOf(key) == nil {
		key.scope = othersOnly
	}
	s, err := t.open(ctx, key, topic{}, nil)
	if err != nil {
		return false, err
	}
	return s.held(ref.Key()) != nil, nil
}

// IsNamespaced returns the scope of a kind. For one that is not served, its arrival requeues the workload.
func (t *Tracker) IsNamespaced(ctx context.Context, gvk schema.GroupVersionKind) (bool, error) {
	mapping, err := t.Resolve(ctx, gvk)
	if IsNotServed(err) {
		t.subscribe(cacheKey{gvk, Children}, topic{}, nil)
		mapping, err = t.Resolve(ctx, gvk)
	}
	return mapping.Namespaced, err
}

// Definition is Resolve, and has the workload requeued when the kind's CRD comes, changes or goes.
func (t *Tracker) Definition(ctx context.Context, gvk schema.GroupVersionKind) (Mapping, error) {
	t.subscribe(crdCache, byTerm.of(gvk.GroupKind().String()), nil)
	return t.Resolve(ctx, gvk)
}

// FollowDefinitions has the workload requeued when any CRD comes, changes or goes. It returns how often one has.
func (t *Tracker) FollowDefinitions() (changes int64) {
	all, _ := object.NewQuery() // Without options it cannot fail.
	return t.subscribe(crdCache, queried(all), &all).changes.Load()
}

// AwaitUnlabelled has the workload requeued when an object that it fetched changes or goes, in case
// the cache of children cannot show it.
func (t *Tracker) AwaitUnlabelled(ctx context.Context, obj *unstructured.Unstructured) error {
	if t.HasChildLabel(obj) {
		return nil
	}
	ref := object.RefTo(obj)
	current, err := t.Identity(ctx, ref)
	if err == nil && (current == nil || current.GetUID() != obj.GetUID()) {
		return kubeerr.Outdated("%s has gone meanwhile", ref)
	}
	return err
}

// open subscribes before it reads, so that no change can fall between the two.
func (t *Tracker) open(ctx context.Context, key cacheKey, about topic, query *object.Query) (*store, error) {
	return t.filled(ctx, t.subscribe(key, about, query))
}

func (t *Tracker) subscribe(key cacheKey, about topic, query *object.Query) *kindCache {
	t.mu.Lock()
	defer t.mu.Unlock()
	kc := t.cacheFor(key)
	if about.sort == byName && key.scope == Inputs && slices.Contains(t.specInputs, key.gvk.GroupKind()) {
		about.sort = bySpec
	}
	read, isSubscribed := t.reads[subscription{kc, about}]
	if !isSubscribed {
		read.position = int32(len(kc.readers[about]))
		kc.readers[about] = append(kc.readers[about], t)
	}
	read.isUsed = true
	t.reads[subscription{kc, about}] = read
	if term := about.name.Namespace; query != nil {
		if kc.queries[term] == nil {
			kc.queries[term] = map[topic]object.Query{}
		}
		kc.queries[term][about] = *query
	}
	return kc
}

// Sweep forgets what was not read again since the last Sweep. Call it at the end of a pass.
func (t *Tracker) Sweep() {
	t.mu.Lock()
	defer t.mu.Unlock()
	var labelled []subscription
	for sub, read := range t.reads {
		if !read.isUsed {
			t.unsubscribe(sub)
		} else if sub.topic.sort == byTerm && sub.cache.key.scope == Children {
			labelled = append(labelled, sub)
		}
	}
	// A new map, since one that has grown never shrinks.
	kept := map[subscription]reading{}
	for sub, read := range t.reads {
		if slices.ContainsFunc(labelled, sub.isCoveredBy) {
			t.unsubscribe(sub)
		} else {
			kept[sub] = reading{position: read.position}
		}
	}
	t.reads = kept
}

// isCoveredBy reports whether a subscription is to a child by name, which that to its owner's label hears of too. That
// is so for most children, and saves a sixth of the memory of a large fleet. The caller holds Cluster.mu.
func (sub subscription) isCoveredBy(labelled subscription) bool {
	s := sub.cache.store
	return sub.cache == labelled.cache && sub.topic.sort == byName && s != nil && !s.keepsLastState &&
		s.hasTerm(sub.topic.name, labelled.topic.name.Name)
}

// Close forgets everything.
func (t *Tracker) Close() {
	t.WithdrawEdits()
	t.mu.Lock()
	defer t.mu.Unlock()
	for sub := range t.reads {
		t.unsubscribe(sub)
	}
}

func (t *Tracker) unsubscribe(sub subscription) {
	kc := sub.cache
	readers := kc.readers[sub.topic]
	position, last := t.reads[sub].position, readers[len(readers)-1]
	readers[position], last.reads[sub] = last, reading{position, last.reads[sub].isUsed}
	delete(t.reads, sub)
	kc.readers[sub.topic] = slices.Delete(readers, len(readers)-1, len(readers))
	if len(readers) > 1 {
		return
	}

	delete(kc.readers, sub.topic)
	if term := sub.topic.name.Namespace; sub.topic.sort == byQuery {
		delete(kc.queries[term], sub.topic)
		if len(kc.queries[term]) == 0 {
			delete(kc.queries, term)
		}
	}
	delete(kc.observers, sub.topic)
	if kc.store != nil && sub.topic.sort == byName {
		kc.store.bodies.Delete(sub.topic.name)
	}
	if len(kc.readers) == 0 && len(kc.watchers) == 0 {
		kc.close()
		delete(t.caches, kc.key)
	}
}

// FetchAsOperator is Fetch without impersonation.
func (t *Tracker) FetchAsOperator(ctx context.Context, ref object.Ref) (*unstructured.Unstructured, error) {
	return t.Own.Fetch(ctx, ref)
}

// ListCached is a tracked list that is no input of a render.
func (t *Tracker) ListCached(ctx context.Context, list client.ObjectList, opts ...client.ListOption) error {
	return t.NewReader(&redact.Secrets{}).List(ctx, list, opts...)
}
