package rollout

import "strings"

// What users steer a rollout with. These are stored formats: docs/run/rollouts.md describes them.
const (
	// StagesAnnotation, on an input, has the sizes of the stages or StagesOff.
	StagesAnnotation = "phaseline.io/rollout-stages"
	StagesOff        = "off"
	// PausedAnnotation holds an input's rollouts while it is "true".
	PausedAnnotation = "phaseline.io/rollout-paused"
	// PromotedAnnotation has the revision of a rollout that goes to all its workloads, even if it has halted. Any text
	// after an @ tells it from an earlier promotion of the same revision.
	PromotedAnnotation = "phaseline.io/rollout-promoted"

	// OrderLabel, on a workload, is OrderFirst or OrderLast.
	OrderLabel = "phaseline.io/rollout-order"
	OrderFirst = "first"
	OrderLast  = "last"
)

// Controls are the annotations of one input.
type Controls struct {
	Stages, Promoted string
	IsPaused         bool
}

// ControlsIn reads them.
func ControlsIn(annotations map[string]string) Controls {
	return Controls{
		Stages:   strings.TrimSpace(annotations[StagesAnnotation]),
		Promoted: annotations[PromotedAnnotation],
		IsPaused: annotations[PausedAnnotation] == "true",
	}
}

func (c Controls) areStagesOff() bool { return c.Stages == StagesOff }
