// Package report writes what a pass found into a status. It is pure, and the same findings leave a status unchanged.
package report

import (
	"cmp"
	"reflect"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/runtime"

	"github.com/phaseline/phaseline/apis/status"
	"github.com/phaseline/phaseline/internal/engine/outcome"
	"github.com/phaseline/phaseline/internal/kube/object"
)

const phaseComplete = "Complete"

// Report is what one pass found.
type Report struct {
	Generation int64
	Now        time.Time
	Deleting   bool

	// Steps are the names of the pipeline's steps. Step is the one that Outcome belongs to, or "" if all are done.
	Steps   []string
	Step    string
	Outcome outcome.Outcome

	Children []Child
	Drift    Drift
	Record   status.Record
}

// Child is the state of one child.
type Child struct {
	Ref     object.Ref
	Created bool
	Message string
}

// The messages of a Child.
const (
	ChildApplied = "resource creation successful"
	ChildPending = "waiting for an earlier wave"
	// ChildWithheld is for one that is new.
	ChildWithheld = "waiting for the workload's turn in a rollout"
)

// A workload has one of these to get the engine's status.
type (
	hasStandard interface{ StandardStatus() *status.Standard }
	hasPhased   interface{ PhasedStatus() *status.Phased }
)

// HasStatus reports whether the engine can write the status of a workload that has this pointer type.
// A method with a value receiver would hand it a copy.
func HasStatus(pointer reflect.Type) bool {
	hasMethod := func(t reflect.Type) bool {
		return t.Implements(reflect.TypeFor[hasStandard]()) || t.Implements(reflect.TypeFor[hasPhased]())
	}
	return pointer.Kind() == reflect.Pointer && hasMethod(pointer) && !hasMethod(pointer.Elem())
}

// Write puts the report into the workload's status, if HasStatus. A condition that is as in stored keeps its time.
// stored is changed too, and may be the workload itself.
//
//nolint:forcetypeassert // Both have one type.
func (r Report) Write(workload, stored runtime.Object) {
	switch stored := stored.(type) {
	case hasStandard:
		r.writeStandard(stored.StandardStatus())
		*workload.(hasStandard).StandardStatus() = *stored.StandardStatus()
	case hasPhased:
		r.writePhased(stored.PhasedStatus())
		*workload.(hasPhased).PhasedStatus() = *stored.PhasedStatus()
	}
}

// Rewrite is Write after the kind's ReportStatus, which may have set observedGeneration back.
func (r Report) Rewrite(workload, stored runtime.Object) {
	if w, ok := workload.(hasStandard); ok {
		observed := w.StandardStatus().ObservedGeneration
		defer func() { w.StandardStatus().ObservedGeneration = observed }()
	}
	r.Write(workload, stored)
}

// Recall returns what an earlier report left in the workload's status.
func Recall(workload runtime.Object) (status.Record, []Child) {
	switch w := workload.(type) {
	case hasStandard:
		return w.StandardStatus().Record, nil
	case hasPhased:
		return recallPhased(w.PhasedStatus())
	}
	return status.Record{}, nil
}

// Ready reports whether the workload is ready.
func (r Report) Ready() bool { return r.Outcome.State == outcome.Done && !r.Deleting }

func (r Report) progress() status.Progress {
	phase := cmp.Or(phaseName(r.Step), phaseComplete)
	return status.Progress{ObservedGeneration: r.Generation, Phase: phase, Record: r.Record}
}

// blockingCondition is the condition that is true while the workload is not ready.
func (r Report) blockingCondition() string {
	if r.Outcome.IsFinal() {
		return status.ConditionStalled
	}
	return status.ConditionReconciling
}

// phaseName spells a step as statuses do: check-ready is Check-Ready.
func phaseName(step string) string {
	words := strings.Split(step, "-")
	for i, word := range words {
		if word != "" {
			words[i] = strings.ToUpper(word[:1]) + word[1:]
		}
	}
	return strings.Join(words, "-")
}
