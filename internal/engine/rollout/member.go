package rollout

import (
	"cmp"
	"fmt"
	"time"

	"k8s.io/apimachinery/pkg/types"

	"github.com/phaseline/phaseline/apis/status"
	"github.com/phaseline/phaseline/internal/engine/outcome"
)

// reasonDeadline is the failure of a workload that was not ready in time.
const reasonDeadline = "DeadlineExceeded"

// Key is a workload in the queue of its controller.
type Key struct {
	Controller string
	types.NamespacedName
}

// Workload is what a pass knows of a workload with pods.
type Workload struct {
	Key Key
	// Host is the workload whose status speaks for this one: itself, or the parent of a source.
	Host Key
	// Name is for people, and Order is the value of OrderLabel.
	Name, Order string
	// Turn is the latest in the marks of its children.
	Turn Turn

	// The rest is known only after a render.

	Inputs  Inputs
	Program Input
	// Spent are the promotions in the mark of its pods.
	Spent Promotions
	// Target stands for the pods as they are rendered.
	Target string
	// IsPending says that they are not yet. WaitsFor is empty if that is the workload's own doing.
	IsPending bool
	WaitsFor  []Change
	// Pods is the readiness of the children that have pods, if they are pending or the Turn WatchesPods.
	Pods outcome.Outcome
}

// member is a Workload as the Coordinator follows it.
type member struct {
	Workload
	rollout *rollout
	// reads are the inputs under which it is indexed, and unheardIn those whose rollouts wait for its next pass.
	reads, unheardIn []inputKey

	// isNew is set until its first render is placed, and isNewTarget while a further change of its pods is not.
	isNew, isNewTarget bool
	// wasReady says that it was when the pending change came, and wasBroken that not even its pods were.
	wasReady, wasBroken bool

	// isGranted is set from when it gets a Turn until its children show that. It can be revoked until a pass
	// hasBegun with it, unless it isFirm.
	isGranted, hasBegun, isFirm bool
	// grant is that Turn.
	grant Turn

	// end is how its last pass ended, unless it isEndUnknown. isPassedOver says that the pass did not render.
	end                        outcome.Outcome
	isEndUnknown, isPassedOver bool
	hasAsked                   bool

	// since is when it last became ready, or ceased to be. failure is how it halts its rollout.
	isReady bool
	since   time.Time
	failure *status.RolloutFailure

	// place is kept for as long as it can be, since each change of it costs a write.
	place        place
	isPlaceStale bool
}

// place is where a waiting workload stands.
type place struct {
	input                          status.RolloutInput
	reason                         string
	stage, stages, position, fleet int
}

func (p place) forStatus() *status.RolloutTurn {
	verb := map[string]string{
		status.ReasonRolloutWaiting: "waits for its turn",
		status.ReasonRolloutPaused:  "waits, as its rollout is paused",
		status.ReasonRolloutHalted:  "waits, as its rollout has halted",
	}[p.reason]
	message := fmt.Sprintf("a change from %s %s: stage %d of %d, place %d of %d",
		p.input, verb, p.stage, p.stages, p.position, p.fleet)
	return &status.RolloutTurn{Input: p.input, Reason: p.reason, Message: message}
}

// turn returns the last one that it was given.
func (m *member) turn() Turn {
	if m.isGranted {
		return m.grant
	}
	return m.Turn.Later(m.grant)
}

// revoke takes its turn back, if that can still be done.
func (m *member) revoke() {
	if m.isGranted && !m.hasBegun && !m.isFirm {
		m.isGranted, m.grant = false, Turn{}
	}
}

// needsTurn reports whether it has a change that it may not apply yet.
func (m *member) needsTurn() bool { return len(m.WaitsFor) > 0 && !m.isGranted }

func (m *member) isPaused() bool { return m.end.Reason == outcome.ReasonPaused }

// health returns the outcome that its turn is judged by.
func (m *member) health() outcome.Outcome {
	if m.turn().WatchesPods() && !m.IsPending && !m.isPassedOver {
		return m.Pods
	}
	return m.end
}

// noteReadiness starts the soak, or the time that it has to become ready again.
func (m *member) noteReadiness(now time.Time) {
	isReady := !m.isGranted && !m.isEndUnknown && m.health().State == outcome.Done
	if isReady != m.isReady {
		m.isReady, m.since = isReady, now
	}
}

// judge sets the failure of a member that has had its turn, and returns its deadline if that is still to come.
func (m *member) judge(now time.Time, deadline time.Duration) (due time.Time) {
	if m.isEndUnknown && m.failure != nil || m.isPaused() {
		return time.Time{}
	}
	// A restart forgets since, and must not give a workload more time.
	due = time.UnixMilli(max(m.turn().At, m.since.UnixMilli())).Add(deadline)
	m.failure = nil
	switch health := m.health(); {
	case m.isReady:
	case health.IsFailure() && !m.isEndUnknown:
		m.failure = &status.RolloutFailure{Workload: m.Name, Reason: health.Reason, Message: health.Message}
	case now.Before(due):
		return due
	default:
		message := fmt.Sprintf("it was not ready within %s: %s", deadline, cmp.Or(health.Message, "it is not applied"))
		m.failure = &status.RolloutFailure{Workload: m.Name, Reason: reasonDeadline, Message: message}
	}
	return time.Time{}
}

// asRead returns an input as its last render has seen it.
func (m *member) asRead(in Input) Input {
	if in.IsProgram {
		return m.Program
	}
	read, _ := m.Inputs.find(in.ID)
	return read
}

// controlsOf returns the annotations of an input, unless its last pass has not read them.
func (m *member) controlsOf(in Input) Controls {
	if m.isPassedOver {
		return Controls{}
	}
	return m.asRead(in).Controls
}
