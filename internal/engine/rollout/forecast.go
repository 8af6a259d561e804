package rollout

import (
	"cmp"
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/util/sets"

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

// Forecasts returns the rollouts for the workloads that would wait in a plan. It takes those with ready pods for ready.
func Forecasts(workloads []Workload) (forecasts []Forecast) {
	c := NewCoordinator(Timing{})
	fleets := map[inputKey]sets.Set[*member]{}
	for _, w := range workloads {
		c.members[w.Key] = &member{Workload: w}
		c.index(c.members[w.Key])
	}
	inputs := map[inputKey]Input{}
	for _, m := range c.members {
		change := slices.MinFunc(m.WaitsFor, c.likelierFirst)
		inputs[change.key] = change.Input
		insert(fleets, change.key, m)
	}

	for key, fleet := range fleets {
		waiting := slices.Collect(maps.Keys(fleet))
		l, controls := lineUp(waiting, true), waiting[0].controlsOf(inputs[key])
		forecast := Forecast{Input: inputs[key].forStatus(), IsPaused: controls.IsPaused}
		sizes, err := Stages(len(l.staged), controls.Stages)
		if err != nil {
			forecast.Warning = err.Error()
		}
		switch {
		case controls.areStagesOff():
			sizes = []int{len(waiting)}
		case len(l.rest) > 0:
			sizes = append(sizes, len(l.rest))
		}
		for _, size := range sizes {
			var names []string
			for _, m := range waiting[:size] {
				names = append(names, m.Name)
			}
			forecast.Stages, waiting = append(forecast.Stages, names), waiting[size:]
		}
		forecasts = append(forecasts, forecast)
	}
	slices.SortFunc(forecasts, func(a, b Forecast) int { return cmp.Compare(a.Input.String(), b.Input.String()) })
	return forecasts
}
