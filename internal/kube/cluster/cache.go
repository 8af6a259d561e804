package cluster

import (
	"context"
	"maps"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/apimachinery/pkg/util/wait"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/phaseline/phaseline/internal/kube/kubeerr"
	"github.com/phaseline/phaseline/internal/kube/object"
)

// Watcher is called for each change in a cache. before is nil for a new object, after for one that is gone.
// It must not block or change the objects.
type Watcher func(before, after client.Object)

type cacheKey struct {
	gvk   schema.GroupVersionKind
	scope Scope
}

// kindCache has the readers of one kind. It has a store only while the kind is served.
type kindCache struct {
	key cacheKey

	// Guarded by Cluster.mu.
	watchers []Watcher
	readers  map[topic][]*Tracker
	// queries are grouped by their terms, so that a change is compared only with those that it may concern.
	queries   map[string]map[topic]object.Query
	observers map[topic]Watcher
	// changes counts each change before its readers are requeued.
	changes       atomic.Int64
	store         *store
	definitionUID types.UID
	stop          context.CancelFunc

	// refreshing keeps an old answer of Resolve from undoing a newer one.
	refreshing sync.Mutex
}

// topic is what a reader asked a cache for: an object by its name, or else an index term, a query or an observer's tag.
type topic struct {
	sort topicSort
	name types.NamespacedName
}

type topicSort int

const (
	byName topicSort = iota
	// bySpec is byName, without changes of the status, or of what a cache of identities leaves out.
	bySpec
	byTerm
	byQuery
	byObserver
)

func named(key types.NamespacedName) topic { return topic{byName, key} }

// queried has the term of a query as its namespace.
func queried(query object.Query) topic {
	return topic{byQuery, types.NamespacedName{Namespace: query.Term().String(), Name: query.String()}}
}

func (s topicSort) of(text string) topic { return topic{s, types.NamespacedName{Name: text}} }

// The caller holds mu.
func (c *Cluster) cacheFor(key cacheKey) *kindCache {
	if c.caches[key] == nil {
		c.caches[key] = &kindCache{
			key: key, readers: map[topic][]*Tracker{}, queries: map[string]map[topic]object.Query{},
			observers: map[topic]Watcher{},
		}
	}
	return c.caches[key]
}

// cachesWhere calls matches under mu.
func (c *Cluster) cachesWhere(matches func(*kindCache) bool) []*kindCache {
	c.mu.RLock()
	defer c.mu.RUnlock()
	return slices.DeleteFunc(slices.Collect(maps.Values(c.caches)), func(kc *kindCache) bool { return !matches(kc) })
}

// storeOf returns nil for a cache that is not running.
func (c *Cluster) storeOf(key cacheKey) *store {
	c.mu.RLock()
	defer c.mu.RUnlock()
	if kc := c.caches[key]; kc != nil {
		return kc.store
	}
	return nil
}

func (c *Cluster) storesOf(gvk schema.GroupVersionKind) (stores []*store) {
	for _, scope := range []Scope{Inputs, Children, metadataOnly, othersOnly, shardInputs} {
		if s := c.storeOf(cacheKey{gvk, scope}); s != nil {
			stores = append(stores, s)
		}
	}
	return stores
}

// Watch keeps a cache running whenever its kind is served, and calls watcher for its objects.
func (c *Cluster) Watch(gvk schema.GroupVersionKind, scope Scope, watcher Watcher) {
	c.mu.Lock()
	kc := c.cacheFor(cacheKey{gvk, scope})
	kc.watchers = append(kc.watchers, watcher)
	s := kc.store
	c.mu.Unlock()

	s.replay(watcher)
	c.follow(kc)
}

// Workload returns an object of a kind that Watch was called for with the scope Workloads, or nil.
// It is not a tracked read: the watcher decides which changes matter.
func (c *Cluster) Workload(
	ctx context.Context, gvk schema.GroupVersionKind, key client.ObjectKey,
) (*unstructured.Unstructured, error) {
	c.mu.Lock()
	kc := c.cacheFor(cacheKey{gvk, c.Workloads()})
	c.mu.Unlock()

	s, err := c.filled(ctx, kc)
	if err != nil {
		return nil, err
	}
	obj, _ := s.get(key).(*unstructured.Unstructured)
	return obj, nil
}

func (c *Cluster) filled(ctx context.Context, kc *kindCache) (*store, error) {
	s, err := c.refresh(ctx, kc)
	if err != nil {
		return nil, err
	}
	return s, c.NoteFailure(s.await(ctx))
}

// follow brings a cache in line with how its kind is served, in the background, and requeues its readers.
func (c *Cluster) follow(kc *kindCache) {
	c.spawn(func() {
		// The only error is the shutdown.
		_ = retries().DelayFunc().Until(c.lifetime, true, false, func(ctx context.Context) (bool, error) {
			_, err := c.refresh(ctx, kc)
			return err == nil || IsNotServed(err), nil
		})
		c.requeueAll(kc)
	})
}

// retries stays short, since a cache that waits for the cache of CRDs has to be back within 30 s.
func retries() wait.Backoff {
	return wait.Backoff{Duration: 100 * time.Millisecond, Factor: 2, Jitter: 0.2, Steps: 10, Cap: 10 * time.Second}
}

// refresh starts, stops or replaces the cache's store as the kind's definition demands, and returns it.
func (c *Cluster) refresh(ctx context.Context, kc *kindCache) (*store, error) {
	kc.refreshing.Lock()
	defer kc.refreshing.Unlock()
	mapping, err := c.Resolve(ctx, kc.key.gvk)
	if err != nil && !IsNotServed(err) {
		return nil, err
	}

	c.mu.Lock()
	defer c.mu.Unlock()
	if err != nil || kc.definitionUID != mapping.definitionUID() {
		kc.close()
	}
	if err != nil {
		return nil, err
	}
	if kc.store == nil {
		if c.caches[kc.key] != kc || c.lifetime.Err() != nil {
			return nil, kubeerr.NotServed(kc.key.gvk) // Nobody is left to read it.
		}
		filling, stop := context.WithCancel(c.lifetime)
		s := c.newStore(kc, mapping)
		kc.store, kc.stop = s, stop
		kc.definitionUID = mapping.definitionUID()
		c.running.Go(func() { c.fill(filling, kc.key, mapping, s) })
	}
	return kc.store, nil
}

func (kc *kindCache) close() {
	if kc.stop != nil {
		kc.stop()
		kc.store, kc.stop = nil, nil
	}
}

func (c *Cluster) newStore(kc *kindCache, mapping Mapping) *store {
	s := &store{
		shape:    c.shapeOf(kc.key),
		kind:     kc.key.gvk.GroupKind().String(),
		settled:  func() { c.requeueAll(kc) },
		born:     time.Now(),
		answered: make(chan struct{}),
		entries:  map[types.NamespacedName]entry{},
		index:    map[string]sets.Set[*item]{},

		hasEtcdVersions: mapping.hasEtcdVersions(),
		wentBack:        c.NoteRestore,
		unfilledSince:   time.Now(),
	}
	s.markAnswered = sync.OnceFunc(func() { close(s.answered) })
	s.changed = func(before, after client.Object) { c.notify(kc, s, before, after) }
	return s
}

func (c *Cluster) requeueAll(kc *kindCache) {
	c.mu.RLock()
	defer c.mu.RUnlock()
	for _, trackers := range kc.readers {
		for _, tracker := range trackers {
			tracker.Requeue()
		}
	}
}
