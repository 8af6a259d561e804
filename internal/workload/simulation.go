package workload

import (
	"context"
	"maps"
	"slices"
	"sync"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/apimachinery/pkg/util/wait"

	"github.com/phaseline/phaseline/internal/engine/outcome"
	"github.com/phaseline/phaseline/internal/engine/rollout"
	"github.com/phaseline/phaseline/internal/kube/object"
	"github.com/phaseline/phaseline/internal/kube/redact"
)

const (
	// simulatedDelay is the longest wait that a simulation sits out. What comes later is not part of the change.
	simulatedDelay = 2 * time.Second
	// maxReruns bounds the passes in a row that a workload asks for by itself in a simulation.
	maxReruns = 60
)

// Simulation runs the controllers against a cluster whose writes are simulated, until they have nothing left to do.
// What they wrote is taken for ready, no rollout waits, no failure is retried, and no event is emitted.
type Simulation struct {
	sandbox Sandbox
	secrets *redact.Secrets

	// gate keeps passes from running while it is locked.
	gate sync.RWMutex

	mu sync.Mutex
	// unfinished counts the controllers that have yet to start, and the passes that are due or under way.
	unfinished int
	passes     int
	ends       map[Actor]outcome.Outcome
	acted      sets.Set[object.ID]

	changedDefaults sets.Set[WorkloadDefault]
	// staged are the workloads that would have waited for their turns.
	staged map[rollout.Key]rollout.Workload
}

// Sandbox knows the simulated writes.
type Sandbox interface {
	// HasWritten reports whether an object is as one of them has left it, and HasMade whether one has created it.
	HasWritten(metav1.Object) bool
	HasMade(metav1.Object) bool
}

// Actor is a workload as one controller sees it.
type Actor struct {
	object.Ref
	Controller string
}

// NewSimulation returns a Simulation to put into a Manager, before any controller is set up.
// secrets learns all that the passes mask.
func NewSimulation(sandbox Sandbox, secrets *redact.Secrets) *Simulation {
	return &Simulation{
		sandbox: sandbox, secrets: secrets, ends: map[Actor]outcome.Outcome{},
		acted: sets.New[object.ID](), changedDefaults: sets.New[WorkloadDefault](),
		staged: map[rollout.Key]rollout.Workload{},
	}
}

// Await blocks until no pass is due.
func (r *Simulation) Await(ctx context.Context) error {
	return wait.PollUntilContextCancel(ctx, 10*time.Millisecond, true, func(context.Context) (bool, error) {
		r.mu.Lock()
		defer r.mu.Unlock()
		return r.unfinished == 0, nil
	})
}

// Between runs change while no pass does, so that the workloads see all of it at once.
func (r *Simulation) Between(change func() error) error {
	r.gate.Lock()
	defer r.gate.Unlock()
	return change()
}

// Passes counts the passes so far.
func (r *Simulation) Passes() int {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.passes
}

// Ends returns how the latest pass of each workload has ended.
func (r *Simulation) Ends() map[Actor]outcome.Outcome {
	r.mu.Lock()
	defer r.mu.Unlock()
	return maps.Clone(r.ends)
}

// TakeRollouts returns the rollouts that the changes since it was last called would start.
func (r *Simulation) TakeRollouts() []rollout.Forecast {
	r.mu.Lock()
	defer r.mu.Unlock()
	defer clear(r.staged)
	return rollout.Forecasts(slices.Collect(maps.Values(r.staged)))
}

func (r *Simulation) noteRollout(w rollout.Workload) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if len(w.WaitsFor) > 0 {
		r.staged[w.Key] = w
	}
}

// TakeActed returns the workloads that have had a pass since it was last called.
func (r *Simulation) TakeActed() (acted sets.Set[object.ID]) {
	r.mu.Lock()
	defer r.mu.Unlock()
	acted, r.acted = r.acted, sets.New[object.ID]()
	return acted
}

func (r *Simulation) count(unfinished int) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.unfinished += unfinished
}

// note records the end of a pass. That of a source is not kept, since its parent sums it up.
func (r *Simulation) note(pass *Pass, end outcome.Outcome) {
	r.secrets.LearnFrom(pass.Secrets)
	r.mu.Lock()
	defer r.mu.Unlock()
	r.passes++
	r.acted.Insert(pass.author())
	if !pass.Owner.HasParent() {
		r.ends[Actor{object.RefTo(pass.Current), pass.Kind.Name}] = end
	}
}

// author is the object that a plan credits with the pass's writes.
func (r *Request) author() object.ID {
	author := r.Owner.Parent()
	if !r.Owner.HasParent() {
		// The marks may have another name. See Kind.OwnerName.
		author.Name = r.Object.GetName()
	}
	return author
}

func (p *Pass) withAuthor(ctx context.Context) context.Context {
	if !p.InPlan() {
		return ctx
	}
	return context.WithValue(ctx, authorKey{}, p.author())
}

type authorKey struct{}

// AuthorOf returns the workload in whose simulated pass a request is made.
func AuthorOf(ctx context.Context) (object.ID, bool) {
	id, ok := ctx.Value(authorKey{}).(object.ID)
	return id, ok
}
