package cluster

import (
	"cmp"
	"context"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/phaseline/phaseline/internal/kube/object"
)

func (s *store) watchEvent(obj client.Object, present bool) error {
	obj, err := s.trim(obj)
	if err != nil {
		return err
	}
	key := client.ObjectKeyFromObject(obj)
	version := obj.GetResourceVersion()
	if last, ok := obj.(*unstructured.Unstructured); ok && !present && s.keepsLastState {
		s.bodies.Store(key, last)
	}
	if !present {
		obj = nil
	}

	s.mu.Lock()
	s.watched = version
	known := s.entries[key]
	if isNewer(known.ahead, version) && (known.held != nil || present) {
		s.mu.Unlock()
		return nil
	}
	if present && s.reach(key, version) {
		s.mu.Unlock()
		return nil
	}
	before := s.put(key, entry{held: s.hold(obj)}, obj)
	s.mu.Unlock()

	if before != nil || obj != nil {
		s.changed(before, obj)
	}
	return nil
}

// catchUp reports whether a watch event only repeats a reply, and has then taken it in.
func (s *store) catchUp(key types.NamespacedName, version string) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.reach(key, version)
}

// reach is catchUp for a caller that holds mu.
func (s *store) reach(key types.NamespacedName, version string) bool {
	known := s.entries[key]
	if version == "" || known.ahead != version || known.held == nil {
		return false
	}
	s.watched = version
	s.entries[key] = entry{held: known.held}
	return true
}

// beginList forgets which replies were ahead of the watch. The list that follows is at least as new as they are.
func (s *store) beginList() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.isRestored {
		s.watched = ""
	}
	for key, e := range s.entries {
		if e.held == nil {
			delete(s.entries, key)
		} else {
			s.entries[key] = entry{held: e.held}
		}
	}
}

// holdListed returns the store's own item for an object that has not changed. Otherwise a list after a broken watch
// would hold all objects twice.
func (s *store) holdListed(obj client.Object) *item {
	held := s.hold(obj)
	if known := s.held(held.key); known.equal(held) {
		return known
	}
	return held
}

// replace takes in a list, unless the round that ctx belongs to has ended. A list may have no version.
func (s *store) replace(ctx context.Context, items []*item, version string) error {
	s.mu.Lock()
	if ctx.Err() != nil {
		s.mu.Unlock()
		return ctx.Err()
	}
	if s.hasGoneBack(items, version) {
		s.mu.Unlock()
		// That ends the round, and the next one takes its list in.
		s.wentBack()
		return context.Canceled
	}
	changes := s.putAll(items, version)
	recovered := !s.isFilled || s.err != nil
	s.watched = version
	s.err = nil
	s.isFilled = true
	s.isRestored = false
	s.mu.Unlock()

	for _, change := range changes {
		s.changed(change[0].object(), change[1].object())
	}
	// Only now, so that the first pass finds all that a watcher keeps track of.
	s.markAnswered()
	if recovered {
		s.settled()
	}
	return nil
}

// putAll makes the entries those of a list, and returns each item before and after a change. The caller holds mu.
func (s *store) putAll(items []*item, version string) (changes [][2]*item) {
	listed := make(map[types.NamespacedName]*item, len(items))
	for key := range s.entries {
		listed[key] = nil
	}
	for _, held := range items {
		listed[held.key] = held
	}
	for key, held := range listed {
		known := s.entries[key]
		next := entry{held: held}
		if isNewer(known.ahead, cmp.Or(version, held.resourceVersion())) {
			// This reply has come while the list was on its way.
			continue
		}
		if version == "" {
			// The watch does not begin where such a list ends, and may first bring an older state.
			next.ahead = held.resourceVersion()
		}
		if held != nil && held == known.held {
			s.entries[key] = next
			continue
		}
		s.put(key, next, held.object())
		if !known.held.equal(held) {
			changes = append(changes, [2]*item{known.held, held})
		}
	}
	return changes
}

// fail makes readers see err. A filled store keeps serving through an outage, unless access is forbidden.
func (s *store) fail(err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !s.isFilled || apierrors.IsForbidden(err) {
		s.err = err
		s.markAnswered()
	}
}

// learn takes in a reply, and shares all but its metadata.
func (s *store) learn(reply *unstructured.Unstructured) {
	key := client.ObjectKeyFromObject(reply)
	next := entry{ahead: reply.GetResourceVersion()}
	s.mu.RLock()
	isNews := s.isNews(key, next.ahead)
	s.mu.RUnlock()
	if !isNews {
		return
	}

	var obj client.Object
	if s.selects(reply) {
		var err error
		obj, err = s.trim(object.WithOwnMetadata(reply))
		if err != nil {
			return // The watch will bring the same object, and report it.
		}
		next.held = s.hold(obj)
	}

	s.mu.Lock()
	if !s.isNews(key, next.ahead) || s.entries[key].held == nil && obj == nil {
		s.mu.Unlock()
		return
	}
	before := s.put(key, next, obj)
	s.mu.Unlock()
	s.changed(before, obj)
}

// isNews reports whether a reply is newer than all that the store has seen. The caller holds mu.
func (s *store) isNews(key types.NamespacedName, version string) bool {
	known := s.entries[key]
	return isNewer(version, s.watched) && isNewer(version, known.ahead) &&
		(s.isRestored || isNewer(version, known.held.resourceVersion()))
}

// learnDeletion shows the object as terminating until the watch says more, so that it is not deleted twice.
func (s *store) learnDeletion(key types.NamespacedName, uid types.UID) {
	s.mu.Lock()
	defer s.mu.Unlock()
	known := s.entries[key]
	obj := known.held.object()
	if obj == nil || obj.GetUID() != uid || obj.GetDeletionTimestamp() != nil {
		return
	}
	if terminating, ok := obj.DeepCopyObject().(client.Object); ok {
		terminating.SetDeletionTimestamp(new(metav1.Now()))
		s.put(key, entry{held: s.hold(terminating), ahead: known.ahead}, terminating)
	}
}
