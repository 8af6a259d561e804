package cluster

import (
	"context"
	"errors"
	"reflect"
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/wait"

	"github.com/phaseline/phaseline/internal/kube/kubeerr"
	"github.com/phaseline/phaseline/internal/kube/object"
)

// Each owner of a shared child has its marks on it. If each wrote its own, and each write requeued all the others,
// ten times the owners would cost a hundred times the work or more. So the edits of many owners go into one write, and
// the pause between two writes grows with the child.

const (
	// batchFrom is the number of labels from which the edits of an object are gathered. A child has four of its own.
	batchFrom = 12
	// pausePerLabel is about the time that a pass takes, so that a burst of edits doubles the batch each time.
	pausePerLabel = 2 * time.Millisecond
	// batchRetry is the pause before another workload is asked to send a batch that is due.
	batchRetry = 50 * time.Millisecond
)

// Edit changes the metadata of a shared object. It may be given a later state than its workload has seen, and has to
// leave that alone if it would have decided otherwise. It reports whether it concerns the other owners.
type Edit func(*unstructured.Unstructured) (concernsOthers bool)

type batches struct {
	mu    sync.Mutex
	byKey map[batchKey]*batch
}

// batchKey keeps a workload from writing with another's rights.
type batchKey struct {
	object.ID
	manager, user string
}

type batch struct {
	edits     map[*Tracker]Edit
	isSending bool
	due       time.Time
	// limit, if set, is how many edits are sent at once. A refusal lowers it, until it shows whose edit is to blame.
	limit int
}

// EditShared patches what edit changes in live, a child from the cache. While other workloads do the same, the error
// may be a kubeerr.ErrQueued: the edit is then sent with theirs, and the workload is requeued.
func (t *Tracker) EditShared(
	ctx context.Context, live *unstructured.Unstructured, manager string, edit Edit,
) (*unstructured.Unstructured, error) {
	ref := object.RefTo(live)
	size := len(object.Field[map[string]any](live.Object, "metadata", "labels"))
	if size < batchFrom || t.WritesAlone || t.beforeWrite != nil {
		edited := object.WithOwnMetadata(live)
		edit(edited)
		return t.changeIfEdited(ctx, live, edited, manager)
	}

	queued := kubeerr.Queued("%s is written together with its other owners", ref)
	b, edits := t.queue(batchKey{ref.ID, manager, t.user}, edit)
	if edits == nil {
		return nil, queued
	}
	reply, err := t.sendBatch(ctx, live, manager, edits)

	t.batches.mu.Lock()
	defer t.batches.mu.Unlock()
	b.isSending = false
	if err != nil && len(edits) > 1 {
		if !errors.Is(err, kubeerr.ErrOutdated) {
			b.limit = len(edits) / 2
		}
		return nil, queued
	}
	if err == nil {
		b.due = time.Now().Add(time.Duration(size) * pausePerLabel)
	}
	for owner := range edits {
		delete(b.edits, owner)
		if owner != t {
			owner.Requeue()
		}
	}
	return reply, err
}

// queue adds an edit to its batch. If that is due, it returns the edits that the caller has to send.
func (t *Tracker) queue(key batchKey, edit Edit) (*batch, map[*Tracker]Edit) {
	t.batches.mu.Lock()
	defer t.batches.mu.Unlock()
	b := t.batches.byKey[key]
	if b == nil {
		b = &batch{edits: map[*Tracker]Edit{}}
		t.batches.byKey[key] = b
		t.spawn(func() { t.tend(key, b) })
	}
	b.edits[t] = edit
	t.queuedIn = append(t.queuedIn, b)
	if !b.isDue() {
		return b, nil
	}

	b.isSending = true
	edits := map[*Tracker]Edit{t: edit}
	for owner, edit := range b.edits {
		if len(edits) == b.limit {
			break
		}
		edits[owner] = edit
	}
	return b, edits
}

func (b *batch) isDue() bool { return !b.isSending && !time.Now().Before(b.due) }

// tend has one of the waiting workloads send a batch that is due, since only a pass may write. It ends with the batch.
func (c *Cluster) tend(key batchKey, b *batch) {
	// The only error is the shutdown.
	_ = wait.PollUntilContextCancel(c.lifetime, batchRetry, false, func(context.Context) (isOver bool, _ error) {
		c.batches.mu.Lock()
		defer c.batches.mu.Unlock()
		if !b.isDue() {
			return false, nil
		}
		for owner := range b.edits {
			owner.Requeue()
			return false, nil
		}
		delete(c.batches.byKey, key)
		return true, nil
	})
}

func (t *Tracker) sendBatch(
	ctx context.Context, live *unstructured.Unstructured, manager string, edits map[*Tracker]Edit,
) (*unstructured.Unstructured, error) {
	edited := object.WithOwnMetadata(live)
	// The caller's comes first, since its pass takes it for done.
	concernsOthers := edits[t](edited)
	for owner, edit := range edits {
		concernsOthers = owner != t && edit(edited) || concernsOthers
	}
	write := func() (*unstructured.Unstructured, error) { return t.changeIfEdited(ctx, live, edited, manager) }
	return t.writeSparing(object.RefTo(live).ID, write, func(_ *Tracker, scope Scope) bool {
		return scope == Children && !concernsOthers
	})
}

func (t *Tracker) changeIfEdited(
	ctx context.Context, live, edited *unstructured.Unstructured, manager string,
) (*unstructured.Unstructured, error) {
	if reflect.DeepEqual(live.Object["metadata"], edited.Object["metadata"]) {
		return live, nil
	}
	return t.Change(ctx, live, edited, manager)
}

// WithdrawEdits forgets those that are still queued. Call it before each pass, which may decide otherwise.
func (t *Tracker) WithdrawEdits() {
	t.batches.mu.Lock()
	defer t.batches.mu.Unlock()
	for _, b := range t.queuedIn {
		delete(b.edits, t)
	}
	t.queuedIn = nil
}
