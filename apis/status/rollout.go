package status

import "strings"

// ConditionUpToDate is false while a workload waits for its turn in a rollout, and is otherwise absent.
const ConditionUpToDate = "UpToDate"

// The reasons of ConditionUpToDate. ReasonRolloutHalted is also that of a halt's Warning event.
const (
	ReasonRolloutWaiting = "RolloutWaiting"
	ReasonRolloutPaused  = "RolloutPaused"
	ReasonRolloutHalted  = "RolloutHalted"
)

// Rollout is a change that reaches many workloads in stages.
type Rollout struct {
	// Input is where the change comes from.
	Input RolloutInput `json:"input"`

	// Revision identifies the change. The annotation phaseline.io/rollout-promoted names it.
	Revision string `json:"revision"`

	// Controller is that of the workloads. Each module stages its own workloads, and so does each shard.
	// +optional
	Controller string `json:"controller,omitempty"`

	// State is Progressing, Paused, Halted or Complete.
	State RolloutState `json:"state"`

	// Stage is the last one that has begun, or 0 before the first.
	// +optional
	Stage int32 `json:"stage"`

	// Stages is the number of stages.
	// +optional
	Stages int32 `json:"stages"`

	// Updated counts the workloads that have the change and do not halt it. They may not be ready.
	// +optional
	Updated int32 `json:"updated"`

	// Waiting counts the workloads that have yet to get the change.
	// +optional
	Waiting int32 `json:"waiting"`

	// Failed counts the workloads that have failed in their stage, or were not ready in time.
	// +optional
	Failed int32 `json:"failed"`

	// FirstFailure is the earliest of those.
	// +optional
	FirstFailure *RolloutFailure `json:"firstFailure,omitempty"`

	// Message says what is wrong with the input's annotations, or that a rate limit holds the rollout up.
	// +optional
	Message string `json:"message,omitempty"`
}

// RolloutState says whether a Rollout goes on.
type RolloutState string

// The states of a Rollout.
const (
	RolloutProgressing RolloutState = "Progressing"
	RolloutPaused      RolloutState = "Paused"
	RolloutHalted      RolloutState = "Halted"
	RolloutComplete    RolloutState = "Complete"
)

// RolloutInput is the object whose annotations steer a rollout.
type RolloutInput struct {
	// APIVersion is that of the object.
	APIVersion string `json:"apiVersion"`

	// Kind is that of the object.
	Kind string `json:"kind"`

	// Namespace is that of the object, if it has one.
	// +optional
	Namespace string `json:"namespace,omitempty"`

	// Name is that of the object.
	Name string `json:"name"`

	// Program is true if the change comes from a new program. The object is then the operator's own Namespace.
	// +optional
	Program bool `json:"program,omitempty"`
}

// String names the input for people: "RpaasPlan shop/small".
func (in RolloutInput) String() string {
	if in.Program {
		return "a new program"
	}
	return in.Kind + " " + strings.TrimPrefix(in.Namespace+"/"+in.Name, "/")
}

// RolloutFailure is a workload that halts a rollout.
type RolloutFailure struct {
	// Workload is its kind and name.
	Workload string `json:"workload"`

	// Reason is that of its failure, or DeadlineExceeded.
	Reason string `json:"reason"`

	// Message says what has failed.
	// +optional
	Message string `json:"message,omitempty"`
}

// RolloutTurn is a workload's place in a rollout that it waits for.
type RolloutTurn struct {
	// Input is where the change comes from.
	Input RolloutInput `json:"input"`

	// Reason is that of the condition UpToDate.
	Reason string `json:"reason"`

	// Message is that of the condition UpToDate. It has the workload's stage and place.
	Message string `json:"message"`
}
