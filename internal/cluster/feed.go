package cluster

import (
	"fmt"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// This file is the writing side of store: first the reflector's interface, then our own replies.

func (s *store) Add(obj any) error    { return s.watchEvent(obj, true) }
func (s *store) Update(obj any) error { return s.watchEvent(obj, true) }
func (s *store) Delete(obj any) error { return s.watchEvent(obj, false) }
func (s *store) Resync() error        { return nil }

func (s *store) watchEvent(raw any, present bool) error {
	obj, err := s.accept(raw)
	if err != nil {
		return err
	}
	key, version := client.ObjectKeyFromObject(obj), obj.GetResourceVersion()
	if last, ok := obj.(*unstructured.Unstructured); ok && !present && s.keepsLastState {
		s.aside.Store(key, last)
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
	if known.ahead == version && known.held != nil && present {
		s.entries[key] = entry{held: known.held}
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

// Replace takes the items that listPage has made.
func (s *store) Replace(items []any, version string) error {
	listed := make(map[types.NamespacedName]*item, len(items))
	for _, raw := range items {
		held, ok := raw.(*item)
		if !ok {
			return fmt.Errorf("the list of %s has a %T", s.kind, raw)
		}
		listed[held.key] = held
	}

	s.mu.Lock()
	for key := range s.entries {
		if _, ok := listed[key]; !ok {
			listed[key] = nil
		}
	}
	var changes [][2]*item
	for key, held := range listed {
		known := s.entries[key]
		if isNewer(known.ahead, version) {
			continue
		}
		s.put(key, entry{held: held}, held.object())
		if known.held.resourceVersion() != held.resourceVersion() {
			changes = append(changes, [2]*item{known.held, held})
		}
	}
	recovered := s.watched == "" || s.err != nil
	s.watched, s.err = version, nil
	s.mu.Unlock()

	s.answer.Do(func() { close(s.answered) })
	for _, change := range changes {
		s.changed(change[0].object(), change[1].object())
	}
	if recovered {
		s.settled()
	}
	return nil
}

// fail makes readers see err. A filled store rides out an outage, but not the loss of its rights.
func (s *store) fail(err error) {
	s.mu.Lock()
	visible := s.watched == "" || apierrors.IsForbidden(err)
	if visible {
		s.err = err
	}
	s.mu.Unlock()
	if visible {
		s.answer.Do(func() { close(s.answered) })
	}
}

func (s *store) accept(raw any) (client.Object, error) {
	obj, ok := raw.(client.Object)
	if !ok {
		return nil, fmt.Errorf("the watch of %s sent a %T", s.kind, raw)
	}
	return s.trim(obj)
}

// learn takes in a reply before the watch brings the same news.
func (s *store) learn(reply *unstructured.Unstructured) {
	key, next := client.ObjectKeyFromObject(reply), entry{ahead: reply.GetResourceVersion()}
	var obj client.Object
	if s.admits(reply) {
		var err error
		if obj, err = s.trim(reply.DeepCopy()); err != nil {
			return // The watch will bring the same object, and report it.
		}
		next.held = s.hold(obj)
	}

	s.mu.Lock()
	known := s.entries[key]
	if !isNewer(next.ahead, s.watched) || !isNewer(next.ahead, known.ahead) || known.held == nil && obj == nil {
		s.mu.Unlock()
		return
	}
	before := s.put(key, next, obj)
	s.mu.Unlock()
	s.changed(before, obj)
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
