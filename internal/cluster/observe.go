package cluster

import (
	"context"

	"k8s.io/apimachinery/pkg/runtime/schema"
)

// Observe tells watcher of the objects of a kind, and then of each change to them, without waking the workload.
// It lasts for as long as each pass repeats it with the same tag, which no other workload may use. Of Secrets
// and ConfigMaps that are not Children, the watcher sees only names and labels.
func (t *Tracker) Observe(ctx context.Context, gvk schema.GroupVersionKind, scope Scope, tag string, watcher Watcher) error {
	key, about := viewKey{gvk, scope}, topic{observer: tag}
	if scope == Inputs {
		key = inputView(gvk)
	}
	v := t.subscribe(key, about, nil)
	s, err := t.filled(ctx, v)
	if err != nil {
		return err
	}

	t.mu.Lock()
	_, observing := v.observers[about]
	v.observers[about] = watcher
	t.mu.Unlock()
	if !observing {
		for _, obj := range s.matching(s.admits) {
			watcher(nil, obj)
		}
	}
	return nil
}
