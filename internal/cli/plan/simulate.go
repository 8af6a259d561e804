package plan

import (
	"context"
	"fmt"
	"slices"
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/apimachinery/pkg/util/wait"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/phaseline/phaseline/internal/cli/sandbox"
	"github.com/phaseline/phaseline/internal/engine/outcome"
	"github.com/phaseline/phaseline/internal/engine/rollout"
	"github.com/phaseline/phaseline/internal/kube/cluster"
	"github.com/phaseline/phaseline/internal/kube/object"
	"github.com/phaseline/phaseline/internal/operator"
	"github.com/phaseline/phaseline/internal/workload"
)

const progressInterval = 3 * time.Second

// simulation is one run of the controllers in a sandbox.
type simulation struct {
	Options
	*workload.Simulation
	sandbox *sandbox.Sandbox
	cluster *cluster.Cluster

	// formerOutcomes and outcomes are those before the documents, if there are any, and at the end.
	formerOutcomes, outcomes map[workload.Actor]outcome.Outcome
	// concerned are the workloads that the plan is about. uncertain are those that have read one which awaits an
	// outside service.
	concerned, uncertain sets.Set[object.ID]
	// edits says that the documents differ from the cluster.
	edits    bool
	effects  []effect
	warnings []string

	changedDefaults []workload.WorkloadDefault
	rollouts        []rollout.Forecast
}

func simulate(ctx context.Context, box *sandbox.Sandbox, options Options, activity string) (*simulation, error) {
	s := &simulation{
		Options: options, Simulation: workload.NewSimulation(box, box.Secrets),
		sandbox: box,
	}
	var reporting sync.WaitGroup
	defer reporting.Wait()
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	if options.Progress != nil {
		reporting.Go(func() { s.reportProgress(ctx, activity) })
	}
	return s, operator.Simulate(ctx, box.Config, options.Options, s.Simulation, s.drive)
}

func (s *simulation) reportProgress(ctx context.Context, activity string) {
	_ = wait.PollUntilContextCancel(ctx, progressInterval, false, func(context.Context) (bool, error) {
		s.Progress(fmt.Sprintf("%s: %d passes over %d workloads", activity, s.Passes(), len(s.Ends())))
		return false, nil
	})
}

// drive first lets every workload have its pass. After that the engine requeues only the readers of a change.
func (s *simulation) drive(ctx context.Context, mgr *workload.Manager) (err error) {
	s.cluster = mgr.Cluster
	if err := s.Await(ctx); err != nil {
		return err
	}
	s.concerned, err = s.after(ctx, s.cluster.Replay)
	if err != nil {
		return err
	}
	if len(s.Documents) > 0 {
		s.formerOutcomes = s.Ends()
		// The documents may be the very edit that keeps an old behaviour.
		s.TakeChangedDefaults()
		s.TakeRollouts()
		s.concerned, err = s.after(ctx, s.applyDocuments)
		if err != nil {
			return err
		}
	}
	s.outcomes = s.Ends()
	s.changedDefaults, s.rollouts = s.TakeChangedDefaults(), s.TakeRollouts()
	for _, write := range s.sandbox.Writes() {
		if e := newEffect(write); e.action() != "" && slices.ContainsFunc(write.Authors, s.concerned.Has) {
			s.effects = append(s.effects, e)
		}
	}
	s.uncertain, err = s.after(ctx, s.touchCallers)
	return err
}

// after returns the workloads that a change has set to work, once they are done.
func (s *simulation) after(ctx context.Context, change func(context.Context) error) (sets.Set[object.ID], error) {
	if err := s.Between(func() error { return change(ctx) }); err != nil {
		return nil, err
	}
	for {
		if err := s.Await(ctx); err != nil {
			return nil, err
		}
		deleted := s.sandbox.TakeDeleted()
		if len(deleted) == 0 {
			return s.TakeActed(), nil
		}
		for _, obj := range deleted {
			if err := s.cluster.NoteDeleted(obj); err != nil {
				return nil, err
			}
		}
	}
}

// touchCallers requeues the readers of changed workloads that await an outside service, as its answer would.
func (s *simulation) touchCallers(ctx context.Context) error {
	altered := s.sandbox.Altered()
	for actor, end := range s.outcomes {
		if !isCalling(end) || !altered.Has(actor.ID) {
			continue
		}
		empty := client.RawPatch(types.MergePatchType, []byte("{}"))
		if _, err := s.cluster.Own.Patch(ctx, object.Blank(actor.Ref), empty, documentManager); err != nil {
			return err
		}
	}
	return nil
}

func isCalling(end outcome.Outcome) bool { return end.Reason == outcome.ReasonCalling }
