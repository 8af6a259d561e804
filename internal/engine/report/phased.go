package report

import (
	"slices"
	"time"

	obtstatus "github.com/nukleros/operator-builder-tools/pkg/status"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/phaseline/phaseline/apis/status"
	"github.com/phaseline/phaseline/internal/kube/object"
)

const (
	stepMutate = "mutate"

	phaseDependency = "Dependency"
	phaseDeletion   = "DeletionComplete"

	messageComplete = "Successfully Completed Phase"
	prefixFailed    = "Failed Phase with Error; "
)

func (r Report) writePhased(s *status.Phased) {
	entries := r.phaseEntries(s.Conditions)
	for i, entry := range entries {
		entries[i].LastModified = r.timestamp()
		for _, old := range s.Conditions {
			if old.Phase == entry.Phase && old.State == entry.State && old.Message == entry.Message {
				entries[i].LastModified = old.LastModified
			}
		}
	}

	s.Progress = r.progress()
	s.Created = r.Ready()
	s.Conditions = entries
	s.Resources = r.resourceEntries(s.Resources)
	s.DependenciesSatisfied = !slices.ContainsFunc(entries, func(c status.PhaseCondition) bool {
		return c.Phase == phaseDependency && c.State != obtstatus.PhaseStateComplete
	})
}

// phaseEntries returns an entry for each step and for Complete, and keeps those that are not this pipeline's.
func (r Report) phaseEntries(stored []status.PhaseCondition) (entries []status.PhaseCondition) {
	if r.Deleting {
		entries = []status.PhaseCondition{r.completeEntry(phaseDeletion), r.blockingEntry(phaseDeletion)}
	} else {
		entries = append(r.stepEntries(stored), r.completeEntry(phaseName(r.Step)))
	}
	if len(r.Drift) > 0 {
		entries = append(entries, r.driftEntry())
	}
	if r.Record.RolloutTurn != nil {
		entries = append(entries, r.turnEntry())
	}

	var others []status.PhaseCondition
	for _, old := range stored {
		replaces := func(c status.PhaseCondition) bool { return c.Phase == old.Phase }
		isPassing := old.Type == status.ConditionDrifted || old.Type == status.ConditionUpToDate
		if isPassing || slices.ContainsFunc(entries, replaces) {
			continue
		}
		if old.Type == status.ConditionReconciling || old.Type == status.ConditionStalled {
			old = status.PhaseCondition{PhaseCondition: old.PhaseCondition}
		}
		others = append(others, old)
	}
	if r.Deleting {
		return append(others, entries...)
	}
	return append(entries, others...)
}

func (r Report) stepEntries(stored []status.PhaseCondition) (entries []status.PhaseCondition) {
	reached := true
	for _, step := range r.Steps {
		phase := phaseName(step)
		isStored := slices.ContainsFunc(stored, func(c status.PhaseCondition) bool { return c.Phase == phase })
		entry := newEntry(phase, obtstatus.PhaseStateComplete, messageComplete)
		switch {
		case step == r.Step:
			entry = r.blockingEntry(phase)
			reached = false
		case step == stepMutate && !isStored:
			// The statuses of operator-builder's kinds have no such entry, so it shows only once it has blocked a pass.
			continue
		case !reached:
			entry = newEntry(phase, obtstatus.PhaseStatePending, "Waiting for phase "+phaseName(r.Step))
		}
		entries = append(entries, entry)
	}
	return entries
}

func (r Report) blockingEntry(phase string) status.PhaseCondition {
	entry := newEntry(phase, obtstatus.PhaseStatePending, r.Outcome.Message)
	if r.Outcome.IsFailure() {
		entry = newEntry(phase, obtstatus.PhaseStateFailed, prefixFailed+r.Outcome.Message)
	}
	entry.Type, entry.Status, entry.Reason = r.blockingCondition(), metav1.ConditionTrue, r.Outcome.Reason
	return entry
}

// completeEntry doubles as the Ready condition.
func (r Report) completeEntry(blockedBy string) status.PhaseCondition {
	entry := newEntry(phaseComplete, obtstatus.PhaseStateComplete, messageComplete)
	entry.Type, entry.Status, entry.Reason = status.ConditionReady, metav1.ConditionTrue, r.Outcome.Reason
	if !r.Ready() {
		entry.State, entry.Status = obtstatus.PhaseStatePending, metav1.ConditionFalse
		entry.Message = "Waiting for phase " + blockedBy + ": " + r.Outcome.Message
	}
	return entry
}

// driftEntry is complete, since it holds nothing up.
func (r Report) driftEntry() status.PhaseCondition {
	entry := newEntry(status.ConditionDrifted, obtstatus.PhaseStateComplete, r.Drift.String())
	entry.Type, entry.Status, entry.Reason = status.ConditionDrifted, metav1.ConditionTrue, ReasonEdited
	return entry
}

// turnEntry is complete too: a workload that waits for its turn stays ready.
func (r Report) turnEntry() status.PhaseCondition {
	turn := r.Record.RolloutTurn
	entry := newEntry(status.ConditionUpToDate, obtstatus.PhaseStateComplete, turn.Message)
	entry.Type, entry.Status, entry.Reason = status.ConditionUpToDate, metav1.ConditionFalse, turn.Reason
	return entry
}

func newEntry(phase string, state obtstatus.PhaseState, message string) status.PhaseCondition {
	return status.PhaseCondition{PhaseCondition: obtstatus.PhaseCondition{Phase: phase, State: state, Message: message}}
}

func (r Report) resourceEntries(stored []obtstatus.ChildResource) (entries []obtstatus.ChildResource) {
	conditions := make(map[object.ID]obtstatus.ChildResourceCondition, len(stored))
	for _, old := range stored {
		conditions[refOf(old).ID] = old.ChildResourceCondition
	}
	for _, c := range r.Children {
		condition, known := conditions[c.Ref.ID]
		if !known || condition.Created != c.Created || condition.Message != c.Message {
			condition = obtstatus.ChildResourceCondition{
				Created: c.Created, Message: c.Message, LastModified: r.timestamp(),
			}
		}
		entries = append(entries, obtstatus.ChildResource{
			Group: c.Ref.Group, Version: c.Ref.Version, Kind: c.Ref.Kind, Namespace: c.Ref.Namespace, Name: c.Ref.Name,
			ChildResourceCondition: condition,
		})
	}
	return entries
}

func (r Report) timestamp() string { return r.Now.UTC().Format(time.RFC3339) }

func recallPhased(s *status.Phased) (status.Record, []Child) {
	record := s.Record
	record.Provisioned = record.Provisioned || s.Created
	children := make([]Child, len(s.Resources))
	for i, resource := range s.Resources {
		children[i] = Child{Ref: refOf(resource), Created: resource.Created, Message: resource.Message}
	}
	return record, children
}

func refOf(r obtstatus.ChildResource) object.Ref {
	id := object.ID{Group: r.Group, Kind: r.Kind, Namespace: r.Namespace, Name: r.Name}
	return object.Ref{ID: id, Version: r.Version}
}
