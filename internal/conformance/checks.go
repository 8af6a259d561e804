package conformance

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/phaseline/phaseline/internal/harness"
	"github.com/phaseline/phaseline/internal/kube/object"
)

// record is what an undisturbed run has done.
type record struct {
	// states has the state after each step. updated is that after the update, without statuses.
	states  []state
	updated state
	// writes counts all writes, and updateWrites those of the update.
	writes, updateWrites int
	// objects are all that there were after any step.
	objects sets.Set[object.ID]
}

// baseline makes an undisturbed run, which has to be quiet after each step: on resyncs, and after a restart.
func (l *Lab) baseline(s Scenario) (record, error) {
	r, done := l.start(s, disturbance{}, often), record{objects: sets.New[object.ID]()}
	defer r.End()
	for i, step := range r.steps() {
		step.do()
		if err := r.awaitCalm(); err != nil {
			return done, fmt.Errorf("the %s does not come to rest: %w", step.name, err)
		}
		if i == 1 {
			done.updated, done.updateWrites = r.witness.state(false), r.saboteur.count()-done.writes
		}
		done.states, done.writes = append(done.states, r.witness.state(true)), r.saboteur.count()
		for _, obj := range r.witness.present() {
			done.objects.Insert(object.RefTo(obj).ID)
		}
		if i <= 1 {
			if err := r.checkQuietRestart(); err != nil {
				return done, fmt.Errorf("after the %s: %w", step.name, err)
			}
		}
	}
	return done, nil
}

func (r *Run) checkQuietRestart() error {
	r.Operator.Restart()
	if err := r.awaitCalm(); err != nil {
		return err
	}
	writes := r.Operator.Take().Writes()
	return harness.Expect(len(writes) == 0, "a restart has cost %v", writes)
}

// checkDisturbed has no resync that could hide a missed wake-up, except where the watches are silent.
func (l *Lab) checkDisturbed(s Scenario, undisturbed record, d disturbance) error {
	r := l.start(s, d, map[mishap]time.Duration{staleCache: often}[d.mishap])
	defer r.End()
	for i, step := range r.steps() {
		step.do()
		err := r.Await(func() error {
			isDown, isFrozen := r.saboteur.state()
			return cmp.Or(undisturbed.states[i].compare(r.witness.state(true)),
				harness.Expect(!isDown && !isFrozen, "the disturbance lasts"))
		})
		if err != nil {
			return fmt.Errorf("%s\nthe %s ends otherwise than undisturbed: %w", r.saboteur, step.name, err)
		}
	}
	return nil
}

// checkHistory compares the second state, made afresh, with what the update from the first has given.
func (l *Lab) checkHistory(s Scenario, undisturbed record) error {
	r := l.start(s, disturbance{}, often)
	defer r.End()
	r.applying("create", s.final()).do()
	if err := r.awaitCalm(); err != nil {
		return err
	}
	// Which of a chart's hooks have run is history by design.
	isHook := func(obj string) bool {
		return strings.HasPrefix(obj, "Job ") && strings.Contains(obj, " helm.sh/hook: ")
	}
	fresh := slices.DeleteFunc(r.witness.state(false).Objects, isHook)
	updated := slices.DeleteFunc(slices.Clone(undisturbed.updated.Objects), func(obj string) bool {
		return isHook(obj) || s.Kept != nil && s.Kept.MatchString(obj) && !slices.Contains(fresh, obj)
	})
	if err := (state{Objects: fresh}).compare(state{Objects: updated}); err != nil {
		return fmt.Errorf("an update ends otherwise than a fresh start: %w\n"+
			"If that differs from run to run by design, as a generated name does, set Unsteady or Mask", err)
	}
	return nil
}

// maxRetries bounds, for each watch and each workload, the requests that an outage may cost before the API server is
// back.
const maxRetries = 20

// checkOutage takes the API server away between the create and the update.
func (l *Lab) checkOutage(s Scenario) error {
	undisturbed, err := l.baseline(s)
	if err != nil {
		return err
	}
	r := l.start(s, disturbance{}, 0)
	defer r.End()
	reach := func(i int) error {
		r.steps()[i].do()
		return r.Await(func() error { return undisturbed.states[i].compare(r.witness.state(true)) })
	}
	if err := reach(0); err != nil {
		return err
	}

	watches, writes := len(r.Operator.Take().Matching("WATCH", "")), r.saboteur.count()
	r.saboteur.beginOutage()
	harness.Must(l.T, l.RestartAPIServer())
	requests := len(r.Operator.Take())
	l.T.Logf("%d requests for %d watches during the outage", requests, watches)
	if err := harness.Expect(requests <= maxRetries*(watches+len(r.workloads())), "the outage has cost %d requests",
		requests); err != nil {
		return err
	}
	if err := reach(1); err != nil {
		return fmt.Errorf("after the outage: %w", err)
	}
	// Children that turn ready one by one cost a status write each, and their order is chance.
	after := r.saboteur.since(writes)
	return harness.Expect(len(after) <= 2*undisturbed.updateWrites,
		"the outage and the update, if there is one, have cost %v; the update alone costs %d writes",
		after, undisturbed.updateWrites)
}
