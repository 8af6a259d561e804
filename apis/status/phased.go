package status

import (
	obtstatus "github.com/nukleros/operator-builder-tools/pkg/status"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// Phased is the status of operator-builder kinds: one entry for each phase and for each child.
type Phased struct {
	Progress `json:",inline"`

	// Created means ready: it is true exactly while every phase is complete.
	// +optional
	Created bool `json:"created"`

	// DependenciesSatisfied is true while the Dependency phase passes.
	// +optional
	DependenciesSatisfied bool `json:"dependenciesSatisfied"`

	// Conditions has one entry for each phase, in order.
	// +optional
	Conditions []PhaseCondition `json:"conditions,omitempty"`

	// Resources has one entry for each child, in order.
	// +optional
	Resources []obtstatus.ChildResource `json:"resources,omitempty"`
}

// PhaseCondition is the state of one phase. Some entries double as a standard condition.
type PhaseCondition struct {
	obtstatus.PhaseCondition `json:",inline"`

	// Type is Ready on the Complete entry, and Reconciling or Stalled on the phase that holds the workload up.
	// +optional
	Type string `json:"type,omitempty"`

	// Status is the status of the condition that Type names.
	// +kubebuilder:validation:Enum=True;False;Unknown
	// +optional
	Status metav1.ConditionStatus `json:"status,omitempty"`

	// Reason is the cause of Status, in one CamelCase word.
	// +optional
	Reason string `json:"reason,omitempty"`
}
