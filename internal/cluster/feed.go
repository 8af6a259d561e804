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
	if isNewer(known.ahead, version) && (known.obj != nil || present) {
		s.mu.Unlock()
		return nil
	}
	if known.ahead == version && known.obj != nil && present {
		s.entries[key] = entry{obj: known.obj}
		s.mu.Unlock()
		return nil
	}
	before := s.put(key, entry{obj: obj})
	s.mu.Unlock()

	if before != nil || obj != nil {
		s.changed(before, obj)
	}
	return nil
}

func (s *store) Replace(items []any, version string) error {
	listed := make(map[types.NamespacedName]client.Object, len(items))
	for _, item := range items {
		obj, err := s.accept(item)
		if err != nil {
			return err
		}
		listed[client.ObjectKeyFromObject(obj)] = obj
	}

	s.mu.Lock()
	for key := range s.entries {
		if _, ok := listed[key]; !ok {
			listed[key] = nil
		}
	}
	var changes [][2]client.Object
	for key, obj := range listed {
		if isNewer(s.entries[key].ahead, version) {
			continue
		}
		if before := s.put(key, entry{obj: obj}); versionOf(before) != versionOf(obj) {
			changes = append(changes, [2]client.Object{before, obj})
		}
	}
	recovered := s.watched == "" || s.err != nil
	s.watched, s.err = version, nil
	s.mu.Unlock()

	s.answer.Do(func() { close(s.answered) })
	for _, change := range changes {
		s.changed(change[0], change[1])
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
	if s.admits(reply) {
		obj, err := s.trim(reply.DeepCopy())
		if err != nil {
			return // The watch will bring the same object, and report it.
		}
		next.obj = obj
	}

	s.mu.Lock()
	known := s.entries[key]
	if !isNewer(next.ahead, s.watched) || !isNewer(next.ahead, known.ahead) || known.obj == nil && next.obj == nil {
		s.mu.Unlock()
		return
	}
	before := s.put(key, next)
	s.mu.Unlock()
	s.changed(before, next.obj)
}

// learnDeletion shows the object as terminating until the watch says more, so that it is not deleted twice.
func (s *store) learnDeletion(key types.NamespacedName, uid types.UID) {
	s.mu.Lock()
	defer s.mu.Unlock()
	known := s.entries[key]
	if known.obj == nil || known.obj.GetUID() != uid || known.obj.GetDeletionTimestamp() != nil {
		return
	}
	if terminating, ok := known.obj.DeepCopyObject().(client.Object); ok {
		terminating.SetDeletionTimestamp(new(metav1.Now()))
		s.entries[key] = entry{obj: terminating, ahead: known.ahead}
	}
}

func versionOf(obj client.Object) string {
	if obj == nil {
		return ""
	}
	return obj.GetResourceVersion()
}
