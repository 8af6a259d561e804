package status

import (
	"slices"

	obtworkload "github.com/nukleros/operator-builder-tools/pkg/controller/workload"
	obtstatus "github.com/nukleros/operator-builder-tools/pkg/status"
)

// WithPhased gives the kind that embeds it a Phased status, and with it every method of
// operator-builder-tools' Workload interface except GetWorkloadGVK.
type WithPhased struct {
	// Status says how far the workload has come.
	// +optional
	Status Phased `json:"status,omitzero"`
}

// PhasedStatus hands the status to the engine.
func (w *WithPhased) PhasedStatus() *Phased { return &w.Status }

// GetDependencies returns none: a kind states its dependencies to the engine instead.
func (*WithPhased) GetDependencies() []obtworkload.Workload { return nil }

// GetReadyStatus returns status.created.
func (w *WithPhased) GetReadyStatus() bool { return w.Status.Created }

// SetReadyStatus sets status.created.
func (w *WithPhased) SetReadyStatus(ready bool) { w.Status.Created = ready }

// GetDependencyStatus returns status.dependenciesSatisfied.
func (w *WithPhased) GetDependencyStatus() bool { return w.Status.DependenciesSatisfied }

// SetDependencyStatus sets status.dependenciesSatisfied.
func (w *WithPhased) SetDependencyStatus(satisfied bool) { w.Status.DependenciesSatisfied = satisfied }

// GetPhaseConditions returns status.conditions.
func (w *WithPhased) GetPhaseConditions() []*obtstatus.PhaseCondition {
	conditions := make([]*obtstatus.PhaseCondition, len(w.Status.Conditions))
	for i := range conditions {
		conditions[i] = &w.Status.Conditions[i].PhaseCondition
	}
	return conditions
}

// SetPhaseCondition adds or replaces the entry for a phase.
func (w *WithPhased) SetPhaseCondition(condition *obtstatus.PhaseCondition) {
	w.Status.Conditions = upsert(w.Status.Conditions, PhaseCondition{PhaseCondition: *condition},
		func(c PhaseCondition) bool { return c.Phase == condition.Phase })
}

// GetChildResourceConditions returns status.resources.
func (w *WithPhased) GetChildResourceConditions() []*obtstatus.ChildResource {
	resources := make([]*obtstatus.ChildResource, len(w.Status.Resources))
	for i := range resources {
		resources[i] = &w.Status.Resources[i]
	}
	return resources
}

// SetChildResourceCondition adds or replaces the entry for a child.
func (w *WithPhased) SetChildResourceCondition(child *obtstatus.ChildResource) {
	w.Status.Resources = upsert(w.Status.Resources, *child, func(r obtstatus.ChildResource) bool {
		return r.Group == child.Group && r.Kind == child.Kind && r.Namespace == child.Namespace && r.Name == child.Name
	})
}

func upsert[E any](list []E, entry E, same func(E) bool) []E {
	if i := slices.IndexFunc(list, same); i >= 0 {
		list[i] = entry
		return list
	}
	return append(list, entry)
}
