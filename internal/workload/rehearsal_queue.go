package workload

import (
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/client-go/tools/events"
	"k8s.io/client-go/util/workqueue"
	"sigs.k8s.io/controller-runtime/pkg/controller"
	"sigs.k8s.io/controller-runtime/pkg/controller/priorityqueue"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
)

// rehearse makes a controller that is about to be set up part of the manager's Rehearsal.
func (r *Reconciler[T]) rehearse(options *controller.Options) {
	rehearsal := r.Manager.Rehearsal
	rehearsal.count(1)
	r.Recorder = &events.FakeRecorder{}
	r.reruns = workqueue.NewTypedItemExponentialFailureRateLimiter[reconcile.Request](firstRerun, rehearsedDelay/2)
	options.NewQueue = func(name string, _ workqueue.TypedRateLimiter[reconcile.Request]) workqueue.TypedRateLimitingInterface[reconcile.Request] {
		return &rehearsedQueue{
			PriorityQueue: priorityqueue.New[reconcile.Request](name), rehearsal: rehearsal, reruns: r.reruns, due: sets.New[reconcile.Request](),
		}
	}
}

// rehearsedQueue keeps a Rehearsal's count of what is unfinished, and drops what would come too late.
type rehearsedQueue struct {
	priorityqueue.PriorityQueue[reconcile.Request]
	rehearsal *Rehearsal
	reruns    workqueue.TypedRateLimiter[reconcile.Request]
	started   sync.Once

	mu  sync.Mutex
	due sets.Set[reconcile.Request]
}

func (q *rehearsedQueue) Add(req reconcile.Request) { q.AddAfter(req, 0) }

func (q *rehearsedQueue) AddAfter(req reconcile.Request, delay time.Duration) {
	q.AddWithOpts(priorityqueue.AddOpts{After: delay}, req)
}

func (*rehearsedQueue) AddRateLimited(reconcile.Request) {}

func (q *rehearsedQueue) AddWithOpts(options priorityqueue.AddOpts, reqs ...reconcile.Request) {
	q.mu.Lock()
	defer q.mu.Unlock()
	for _, req := range reqs {
		if options.RateLimited || options.After > rehearsedDelay || q.reruns.NumRequeues(req) > maxReruns {
			continue
		}
		if !q.due.Has(req) {
			q.due.Insert(req)
			q.rehearsal.count(1)
		}
		q.PriorityQueue.AddWithOpts(options, req)
	}
}

func (q *rehearsedQueue) GetWithPriority() (req reconcile.Request, priority int, shutDown bool) {
	// Workers start after the controller's watches.
	q.started.Do(func() { q.rehearsal.count(-1) })
	if req, priority, shutDown = q.PriorityQueue.GetWithPriority(); shutDown {
		return req, priority, true
	}
	q.rehearsal.interval.RLock()
	q.mu.Lock()
	defer q.mu.Unlock()
	if !q.due.Has(req) {
		q.rehearsal.count(1)
	}
	q.due.Delete(req)
	return req, priority, false
}

func (q *rehearsedQueue) Done(req reconcile.Request) {
	q.PriorityQueue.Done(req)
	q.rehearsal.interval.RUnlock()
	q.rehearsal.count(-1)
}
