package cluster

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"maps"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/resourceversion"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/phaseline/phaseline/internal/kube/kubeerr"
	"github.com/phaseline/phaseline/internal/kube/object"
)

const (
	// A reader blocks on a new store for at most fillWait. Until fillTimeout its pass is retried, and then it fails.
	fillWait    = 5 * time.Second
	fillTimeout = 30 * time.Second
)

// store holds the objects of one cache. It is fed by the cache's watch and, sooner, by the replies to our
// own requests. From one list to the next, resource versions decide which is newer; a list replaces all that came
// before it, whatever its version. What the store hands out is shared and never changed.
type store struct {
	shape
	packer
	kind    string
	changed Watcher
	settled func()
	// wentBack is called for a list that is older than the store, if the kind hasEtcdVersions.
	wentBack        func()
	hasEtcdVersions bool

	born         time.Time
	answered     chan struct{} // closed by the first list or the first error
	markAnswered func()

	// indexes are those that readers have asked for. The list is replaced, under mu, and never changed.
	indexes atomic.Pointer[[]*object.Index]

	mu      sync.RWMutex
	entries map[types.NamespacedName]entry
	index   map[string]sets.Set[*item]
	watched string // the resource version that the watch has reached
	err     error
	// isFilled is false until the first list, and from invalidate to the next.
	isFilled      bool
	unfilledSince time.Time
	// isRestored says that the entries are known to be from before a restore.
	isRestored bool
	endRound   context.CancelFunc

	// bodies holds fetched Secrets and ConfigMaps, and deleted Jobs, for as long as somebody reads that name.
	bodies sync.Map // of types.NamespacedName to *unstructured.Unstructured
}

type entry struct {
	// held is nil where a reply showed that the object has left the cache.
	held *item
	// ahead is the version of a reply that the watch has not reached.
	ahead string
}

func isNewer(version, than string) bool { return IsOlder(cmp.Or(than, "1"), version) }

// IsOlder compares resource versions. It is false if either is missing, or is no number.
func IsOlder(version, than string) bool {
	order, err := resourceversion.CompareResourceVersion(version, than)
	return err == nil && order < 0
}

func (s *store) get(key types.NamespacedName) client.Object { return s.held(key).object() }

func (s *store) held(key types.NamespacedName) *item {
	s.mu.RLock()
	defer s.mu.RUnlock()
	return s.entries[key].held
}

// matching yields the objects one by one, so that packed ones are never all unpacked at once.
func (s *store) matching(matches func(metav1.Object) bool) iter.Seq[client.Object] {
	s.mu.RLock()
	entries := slices.Collect(maps.Values(s.entries))
	s.mu.RUnlock()
	return func(yield func(client.Object) bool) {
		for _, e := range entries {
			if obj := e.held.object(); obj != nil && matches(obj) && !yield(obj) {
				return
			}
		}
	}
}

// replay calls the watchers for each object. A nil store has none.
func (s *store) replay(watchers ...Watcher) {
	if s == nil {
		return
	}
	for obj := range s.matching(s.selects) {
		for _, watcher := range watchers {
			watcher(nil, obj)
		}
	}
}

func (s *store) indexed(term string) []client.Object { return objectsOf(s.itemsWith(term)) }

func (s *store) itemsWith(term string) []*item {
	s.mu.RLock()
	defer s.mu.RUnlock()
	return s.index[term].UnsortedList()
}

func (s *store) hasTerm(key types.NamespacedName, term string) bool {
	s.mu.RLock()
	defer s.mu.RUnlock()
	return s.index[term].Has(s.entries[key].held)
}

func objectsOf(items []*item) []client.Object {
	objects := make([]client.Object, len(items))
	for i, held := range items {
		objects[i] = held.object()
	}
	return objects
}

// selectBy returns the objects for a query, and how many its limit has left out. One with a term needs no scan.
func (s *store) selectBy(query object.Query) (selected []client.Object, remaining int) {
	term := query.Term()
	if term.Index == nil {
		s.unpack()
		return object.Limited(query, slices.Collect(s.matching(query.Matches)), compareObjects)
	}
	s.ensureIndex(term.Index)
	items := s.itemsWith(term.String())
	if query.IsOnlyTerm() {
		items, remaining = object.Limited(query, items, func(a, b *item) int { return compareKeys(a.key, b.key) })
		return objectsOf(items), remaining
	}
	isUnwanted := func(obj client.Object) bool { return !query.Matches(obj) }
	return object.Limited(query, slices.DeleteFunc(objectsOf(items), isUnwanted), compareObjects)
}

func compareObjects(a, b client.Object) int {
	return compareKeys(client.ObjectKeyFromObject(a), client.ObjectKeyFromObject(b))
}

func compareKeys(a, b types.NamespacedName) int {
	return cmp.Or(cmp.Compare(a.Namespace, b.Namespace), cmp.Compare(a.Name, b.Name))
}

// put replaces one entry, whose item is that of obj, and returns the object that it held. The caller holds mu.
func (s *store) put(key types.NamespacedName, e entry, obj client.Object) client.Object {
	old := s.entries[key].held
	before := old.object()
	for _, term := range s.termsOf(before) {
		if s.index[term].Delete(old).Len() == 0 {
			delete(s.index, term)
		}
	}
	s.addToIndex(e.held, obj)
	if e == (entry{}) {
		delete(s.entries, key)
	} else {
		s.entries[key] = e
	}
	return before
}

// The caller holds mu.
func (s *store) addToIndex(held *item, obj client.Object) {
	for _, term := range s.termsOf(obj) {
		if s.index[term] == nil {
			s.index[term] = sets.New[*item]()
		}
		s.index[term].Insert(held)
	}
}

func (s *store) termsOf(obj client.Object) (terms []string) {
	if obj == nil {
		return nil
	}
	if s.terms != nil {
		terms = s.terms(obj)
	}
	for _, index := range s.keptIndexes() {
		for _, term := range index.Terms(obj) {
			terms = append(terms, term.String())
		}
	}
	return terms
}

func (s *store) keptIndexes() []*object.Index { return ptr.Deref(s.indexes.Load(), nil) }

func (s *store) ensureIndex(index *object.Index) {
	if slices.Contains(s.keptIndexes(), index) {
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if kept := s.keptIndexes(); !slices.Contains(kept, index) {
		s.indexes.Store(new(append(slices.Clip(kept), index)))
		for _, e := range s.entries {
			s.addToIndex(e.held, e.held.object())
		}
	}
}

// unpack stops packing, for readers that scan all objects.
func (s *store) unpack() {
	if s.isDisabled.Swap(true) {
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	for key, e := range s.entries {
		obj := e.held.object()
		s.put(key, entry{held: s.hold(obj), ahead: e.ahead}, obj)
	}
}

func (s *store) await(ctx context.Context) error {
	select {
	case <-s.answered:
		return s.state()
	default:
	}
	select {
	case <-s.answered:
	case <-time.After(time.Until(s.born.Add(fillWait))):
	case <-ctx.Done():
		return ctx.Err()
	}
	return s.state()
}

func (s *store) state() error {
	s.mu.RLock()
	defer s.mu.RUnlock()
	switch {
	case s.err != nil:
		return fmt.Errorf("watch %s: %w", s.kind, s.err)
	case s.isFilled:
		return nil
	case time.Since(s.unfilledSince) < fillTimeout:
		return kubeerr.Outdated("the cache of %s is still being filled", s.kind)
	}
	return fmt.Errorf("watch %s: the API server has not answered", s.kind)
}
