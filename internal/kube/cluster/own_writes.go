package cluster

import (
	"slices"
	"sync"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/phaseline/phaseline/internal/kube/object"
)

// A write comes back as a change in the caches, and would bring a pass that finds nothing to do. Only the reply tells
// which change that is, and the watch is often faster. So the requeues are put off until the write has ended.

// ownWrites are the writes under way whose own change requeues only some readers.
type ownWrites struct {
	mu       sync.Mutex
	byObject map[object.ID][]*ownWrite
}

type ownWrite struct {
	// spares reports whether a reader of a cache has no need to hear of the write.
	spares func(*Tracker, Scope) bool
	// putOff is guarded by ownWrites.mu, and nil once the write has ended.
	putOff map[string][]*Tracker
	// version is the one that the write has made, once it has ended.
	version string
}

// Write sends a request, and returns the reply.
type Write func() (*unstructured.Unstructured, error)

// Quietly is for a write of a child whose reply tells the pass all that the next one would find. The write requeues
// the workload only if that has listed the child as an input.
func (t *Tracker) Quietly(id object.ID, write Write) (*unstructured.Unstructured, error) {
	return t.writeSparing(id, write, func(reader *Tracker, _ Scope) bool { return reader == t })
}

func (c *Cluster) writeSparing(
	id object.ID, write Write, spares func(*Tracker, Scope) bool,
) (reply *unstructured.Unstructured, err error) {
	writes := &c.ownWrites
	w := &ownWrite{spares: spares, putOff: map[string][]*Tracker{}}
	writes.mu.Lock()
	writes.byObject[id] = append(slices.Clip(writes.byObject[id]), w)
	writes.mu.Unlock()

	defer func() {
		writes.mu.Lock()
		defer writes.mu.Unlock()
		isThis := func(other *ownWrite) bool { return other == w }
		writes.byObject[id] = slices.DeleteFunc(slices.Clone(writes.byObject[id]), isThis)
		if len(writes.byObject[id]) == 0 {
			delete(writes.byObject, id)
		}
		if reply != nil {
			w.version = reply.GetResourceVersion()
		}
		for version, readers := range w.putOff {
			for _, reader := range readers {
				w.requeue(reader, version)
			}
		}
		w.putOff = nil
	}()
	return write()
}

// requeue is for a write that has ended. A deletion has no version, and is never its own change.
func (w *ownWrite) requeue(reader *Tracker, version string) {
	if version == "" || version != w.version {
		reader.Requeue()
	}
}

// requeueFor returns what requeues a reader for one change of an object. after is nil if that has gone.
func (c *Cluster) requeueFor(id object.ID, after client.Object) func(*Tracker, Scope) {
	writes := &c.ownWrites
	writes.mu.Lock()
	underWay := writes.byObject[id]
	writes.mu.Unlock()
	return func(reader *Tracker, scope Scope) {
		at := slices.IndexFunc(underWay, func(w *ownWrite) bool { return w.spares(reader, scope) })
		if at < 0 || after == nil {
			reader.Requeue()
			return
		}
		w, version := underWay[at], after.GetResourceVersion()
		writes.mu.Lock()
		defer writes.mu.Unlock()
		if w.putOff == nil {
			w.requeue(reader, version)
		} else {
			w.putOff[version] = append(w.putOff[version], reader)
		}
	}
}
