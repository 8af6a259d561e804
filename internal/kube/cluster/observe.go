package cluster

import (
	"context"
	"maps"
	"reflect"
	"slices"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// Observe calls watcher for the objects of a kind, and then for each change to them, without requeueing the workload.
// It lasts for as long as each pass repeats it with the same tag, which no other workload may use. Of Secrets
// and ConfigMaps that are not Children, the watcher sees only names and labels.
func (t *Tracker) Observe(
	ctx context.Context, gvk schema.GroupVersionKind, scope Scope, tag string, watcher Watcher,
) error {
	key := cacheKey{gvk, scope}
	about := byObserver.of(tag)
	if scope == Inputs {
		key = inputCache(gvk)
	}
	kc := t.subscribe(key, about, nil)
	s, err := t.filled(ctx, kc)
	if err != nil {
		return err
	}

	t.mu.Lock()
	_, observing := kc.observers[about]
	kc.observers[about] = watcher
	t.mu.Unlock()
	if !observing {
		s.replay(watcher)
	}
	return nil
}

// Peek returns what a running cache of Inputs holds under a name, or nil. Watchers may see two changes
// out of order; what they find here is never older than either.
func (c *Cluster) Peek(gvk schema.GroupVersionKind, key client.ObjectKey) client.Object {
	if s := c.storeOf(cacheKey{gvk, Inputs}); s != nil {
		return s.get(key)
	}
	return nil
}

// IgnoreStatusField keeps changes of one field in a kind's status from requeueing its readers.
func (c *Cluster) IgnoreStatusField(kind schema.GroupKind, field string) {
	c.ignoredStatus.Store(kind, field)
}

func (c *Cluster) onlyIgnoredStatusDiffers(kind schema.GroupKind, before, after client.Object) bool {
	stored, _ := c.ignoredStatus.Load(kind)
	field, hasField := stored.(string)
	was, isFull := before.(*unstructured.Unstructured)
	is, _ := after.(*unstructured.Unstructured)
	if !hasField || !isFull || is == nil {
		return false
	}
	wasStatus, _ := was.Object["status"].(map[string]any)
	isStatus, _ := is.Object["status"].(map[string]any)
	if reflect.DeepEqual(wasStatus[field], isStatus[field]) || !OnlyStatusDiffers(before, after) {
		return false
	}
	wasStatus, isStatus = maps.Clone(wasStatus), maps.Clone(isStatus)
	delete(wasStatus, field)
	delete(isStatus, field)
	return reflect.DeepEqual(wasStatus, isStatus)
}

// OnlyStatusDiffers reports whether a change is known to have left an object's spec and metadata alone.
func OnlyStatusDiffers(before, after client.Object) bool {
	return before != nil && after != nil && after.GetGeneration() != 0 &&
		before.GetUID() == after.GetUID() &&
		before.GetGeneration() == after.GetGeneration() &&
		before.GetDeletionTimestamp().Equal(after.GetDeletionTimestamp()) &&
		maps.Equal(before.GetLabels(), after.GetLabels()) &&
		maps.Equal(before.GetAnnotations(), after.GetAnnotations()) &&
		slices.Equal(before.GetFinalizers(), after.GetFinalizers())
}
