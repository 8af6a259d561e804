package rollout

import (
	"github.com/phaseline/phaseline/apis/status"
	"github.com/phaseline/phaseline/internal/engine/outcome"
	"github.com/phaseline/phaseline/internal/kube/object"
)

// Cause says why a workload renders otherwise than its children were applied. The zero value says that it is not
// known: the render may depend on the time, or on a call.
type Cause struct {
	// IsOwn is set for an edit of the workload itself, or of its source.
	IsOwn bool
	// Inputs are the objects that the render has read and that have changed, in order of name.
	Inputs []object.ID
	// IsProgram is set if the operator has been replaced or its modules have other flags.
	IsProgram bool
}

// String completes "because of", or is empty.
func (c Cause) String() string {
	var causes []string
	if c.IsOwn {
		causes = append(causes, "its own spec")
	}
	for _, input := range c.Inputs {
		causes = append(causes, input.String())
	}
	if c.IsProgram {
		causes = append(causes, status.RolloutInput{Program: true}.String())
	}
	return outcome.List(causes, ", ")
}
