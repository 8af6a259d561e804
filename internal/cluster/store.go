package cluster

import (
	"context"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/resourceversion"
	"k8s.io/apimachinery/pkg/util/sets"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/phaseline/phaseline/internal/object"
	"github.com/phaseline/phaseline/internal/outcome"
)

const (
	// A reader blocks on a new store for at most fillWait. Until fillPatience its pass is then
	// put off in silence; after that the store counts as failing.
	fillWait     = 5 * time.Second
	fillPatience = 30 * time.Second
)

// store holds the objects of one view. It is fed by the view's watch and, sooner, by the replies to our
// own requests; resource versions decide which is newer. What it hands out is shared and never changed.
type store struct {
	shape
	kind    string
	changed Watcher
	settled func()

	born     time.Time
	answered chan struct{} // closed by the first list or the first error
	answer   sync.Once

	// indexes are those that readers have asked for. The list is replaced, under mu, and never changed.
	indexes atomic.Pointer[[]*object.Index]

	mu      sync.RWMutex
	entries map[types.NamespacedName]entry
	index   map[string]sets.Set[types.NamespacedName]
	watched string // the resource version that the watch has reached
	err     error

	// aside holds what only lasts as long as somebody reads that name: see shape.
	aside sync.Map // of types.NamespacedName to *unstructured.Unstructured
}

type entry struct {
	// obj is nil where a reply showed that the object has left the view.
	obj client.Object
	// ahead is the version of a reply that the watch has not reached.
	ahead string
}

func isNewer(version, than string) bool {
	if than == "" {
		than = "1"
	}
	order, err := resourceversion.CompareResourceVersion(version, than)
	return err == nil && order > 0
}

func (s *store) get(key types.NamespacedName) client.Object {
	s.mu.RLock()
	defer s.mu.RUnlock()
	return s.entries[key].obj
}

func (s *store) matching(matches func(metav1.Object) bool) []client.Object {
	s.mu.RLock()
	defer s.mu.RUnlock()
	var found []client.Object
	for _, e := range s.entries {
		if e.obj != nil && matches(e.obj) {
			found = append(found, e.obj)
		}
	}
	return found
}

func (s *store) indexed(term string) []client.Object {
	s.mu.RLock()
	defer s.mu.RUnlock()
	found := make([]client.Object, 0, len(s.index[term]))
	for key := range s.index[term] {
		found = append(found, s.entries[key].obj)
	}
	return found
}

// put replaces one entry, and returns the object that it held. The caller holds mu.
func (s *store) put(key types.NamespacedName, e entry) client.Object {
	before := s.entries[key].obj
	for _, term := range s.termsOf(before) {
		if s.index[term].Delete(key).Len() == 0 {
			delete(s.index, term)
		}
	}
	s.file(key, e.obj)
	if e == (entry{}) {
		delete(s.entries, key)
	} else {
		s.entries[key] = e
	}
	return before
}

// file enters an object under each of its terms. The caller holds mu.
func (s *store) file(key types.NamespacedName, obj client.Object) {
	for _, term := range s.termsOf(obj) {
		if s.index[term] == nil {
			s.index[term] = sets.New[types.NamespacedName]()
		}
		s.index[term].Insert(key)
	}
}

// termsOf returns the terms of the store's shape and of its indexes.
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

func (s *store) keptIndexes() []*object.Index {
	if kept := s.indexes.Load(); kept != nil {
		return *kept
	}
	return nil
}

// keep builds an index for its first reader, and keeps it up from then on.
func (s *store) keep(index *object.Index) {
	if slices.Contains(s.keptIndexes(), index) {
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if kept := s.keptIndexes(); !slices.Contains(kept, index) {
		s.indexes.Store(new(append(slices.Clip(kept), index)))
		for key, e := range s.entries {
			s.file(key, e.obj)
		}
	}
}

// await blocks until the store can be read, or says why it cannot.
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
	case s.watched != "":
		return nil
	case time.Since(s.born) < fillPatience:
		return outcome.Supersede("the cache of %s is still being filled", s.kind)
	default:
		return fmt.Errorf("watch %s: the API server has not answered", s.kind)
	}
}
