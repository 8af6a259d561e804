package rollout

import (
	"encoding/json"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/phaseline/phaseline/internal/engine/child"
)

// maxMarkedInputs bounds the size of a Mark.
const maxMarkedInputs = 64

// Mark says what a child with pods was rendered from. It is a stored format: docs/write/children.md describes it.
//
// It is written only when the child changes anyway. So an input may differ from it without being why the child does.
type Mark struct {
	// Pods stands for the part of the child whose change restarts pods.
	Pods string `json:"pods,omitempty"`
	// Own, Program and Inputs are revisions. That of an input continues with a dot and that of its status.
	Own     string              `json:"own,omitempty"`
	Program string              `json:"program,omitempty"`
	Inputs  map[inputKey]string `json:"inputs,omitempty"`
	// Promotions are those that stood at the time.
	Promotions Promotions `json:"promotions,omitempty"`
	// Turn is the last that the workload has had.
	Turn Turn `json:"turn,omitzero"`
}

// Turn lets a workload apply the change of a rollout.
type Turn struct {
	Input    inputKey `json:"input"`
	Revision string   `json:"revision"`
	// Target stands for the pods that the workload was to get. It tells a turn that is half done from an earlier one.
	Target string `json:"target"`
	// At is in milliseconds since 1970.
	At int64 `json:"at"`
	// Watch is empty for a workload that cannot show whether the change is good.
	Watch watch `json:"watch,omitempty"`
}

// watch is what has to become ready before a rollout goes on.
type watch string

const (
	watchWorkload watch = "workload"
	watchPods     watch = "pods"
)

// MarkOf returns the zero Mark for a child without one, or with a garbled one.
func MarkOf(obj metav1.Object) (mark Mark) {
	if json.Unmarshal([]byte(child.RenderedFrom(obj)), &mark) != nil {
		return Mark{}
	}
	return mark
}

func (m Mark) String() string {
	encoded, _ := json.Marshal(m) // It holds only strings and a number.
	return string(encoded)
}

// Later returns the later of two turns.
func (t Turn) Later(other Turn) Turn {
	if other.At > t.At {
		return other
	}
	return t
}

// WatchesPods reports whether the workload has to say how its pods fare.
func (t Turn) WatchesPods() bool { return t.Watch == watchPods }

func (all Inputs) forMark() map[inputKey]string {
	revisions := map[inputKey]string{}
	for _, handle := range all[:min(len(all), maxMarkedInputs)] {
		in := handle.Value()
		revisions[in.key()] = strings.TrimSuffix(in.Revision+"."+in.statusRevision, ".")
	}
	return revisions
}
