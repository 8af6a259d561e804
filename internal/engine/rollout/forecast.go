package rollout

import (
	"github.com/phaseline/phaseline/apis/status"
)

// Forecast is a rollout that a plan would start.
type Forecast struct {
	Input status.RolloutInput `json:"input"`
	// Stages names the workloads of each stage. Those that are not ready come in a last one of their own.
	Stages [][]string `json:"stages"`
	// IsPaused is set if the input's annotation would hold it.
	IsPaused bool `json:"paused,omitempty"`
	// Warning says what is wrong with the input's annotations.
	Warning string `json:"warning,omitempty"`
}
