// Package outcome says how a step of the pipeline ended.
//
// A step returns an error. Nil means done, an error made here carries its own state, and any other
// error is a failure that is retried. Wrapping with %w keeps the state.
package outcome

import (
	"errors"
	"fmt"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/phaseline/phaseline/internal/kube/kubeerr"
)

// ErrTooSlow is the cause of a render that has run into a time limit. On a machine that is less busy, it might not.
var ErrTooSlow = errors.New("took longer than the limit")

// State is the way a step ended. Join keeps the greatest.
type State int

const (
	// Done lets the next step run.
	Done State = iota
	// Waiting is no error: a watch or a requeue brings the next pass.
	Waiting
	// Stalled is a failure that only a change of input can mend, so it is not retried.
	Stalled
	// Superseded means that the pass saw outdated or incomplete state. It is run again and never reported.
	Superseded
	// Failed is retried with back-off.
	Failed
)

func (s State) String() string {
	return [...]string{"done", "waiting", "stalled", "superseded", "failed"}[s]
}

// Outcome is the end of a step. Its message stays the same for as long as the cause does.
type Outcome struct {
	State   State
	Reason  string
	Message string
	// RequeueAfter, if set, brings the next pass even though no watch fires.
	RequeueAfter time.Duration
	// RetriedElsewhere marks a stall over a failure that has retries of its own.
	RetriedElsewhere bool
}

func (o Outcome) Error() string { return o.Message }

// Is lets errors.Is recognise a kind that is not served, also after Of or Join.
func (o Outcome) Is(target error) bool {
	return target == kubeerr.ErrNotServed && o.Reason == ReasonKindNotServed
}

// After returns the outcome with a requeue delay.
func (o Outcome) After(delay time.Duration) Outcome {
	o.RequeueAfter = delay
	return o
}

// IsFailure reports whether users should see an error.
func (o Outcome) IsFailure() bool { return o.State == Failed || o.State == Stalled }

// IsFinal reports whether this is a failure that nothing will try again.
func (o Outcome) IsFinal() bool { return o.State == Stalled && !o.RetriedElsewhere }

// IsInterim reports whether another pass follows at once, so that there is nothing to report.
func (o Outcome) IsInterim() bool { return o.State == Superseded || o.Reason == ReasonRecordingKinds }

// Wait ends a step that cannot finish yet. The message names what it waits for.
func Wait(reason, format string, args ...any) Outcome {
	return Outcome{State: Waiting, Reason: reason, Message: fmt.Sprintf(format, args...)}
}

// Stall ends a step that would fail in the same way if it were retried.
func Stall(reason, format string, args ...any) Outcome {
	return Outcome{State: Stalled, Reason: reason, Message: fmt.Sprintf(format, args...)}
}

// Fail ends a step that is worth retrying, with a reason of its own.
func Fail(reason, format string, args ...any) Outcome {
	return Outcome{State: Failed, Reason: reason, Message: fmt.Sprintf(format, args...)}
}

// Supersede ends a pass that lost a race.
func Supersede(format string, args ...any) Outcome {
	return Outcome{State: Superseded, Message: fmt.Sprintf(format, args...)}
}

// Postpone ends a pass that has nothing to say yet. Whatever it waits for has to requeue the workload.
func Postpone(format string, args ...any) Outcome {
	return Supersede(format, args...).After(time.Minute)
}

// Find returns the outcome that err carries, if any. Unlike errors.As, it also knows the errors of the cache.
func Find(err error) (Outcome, bool) {
	if o, ok := errors.AsType[Outcome](err); ok {
		return o, true
	}
	switch {
	case errors.Is(err, kubeerr.ErrNotServed):
		return Wait(ReasonKindNotServed, "%v", err), true
	case errors.Is(err, kubeerr.ErrOutdated):
		return Supersede("%v", err), true
	case errors.Is(err, kubeerr.ErrQueued):
		return Postpone("%v", err), true
	}
	return Outcome{}, false
}

// Of returns the outcome that a step's error stands for.
func Of(err error) Outcome {
	if err == nil {
		return Outcome{State: Done, Reason: ReasonSucceeded}
	}
	o, ok := Find(err)
	if !ok {
		o = Outcome{State: Failed, Reason: ReasonFailed}
		if apierrors.IsForbidden(err) {
			o.Reason = ReasonForbidden
		}
	}
	o.Message = err.Error()
	return o
}
