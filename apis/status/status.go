// Package status holds the two shapes of status that the engine writes for a workload.
//
// +kubebuilder:object:generate=true
package status

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
)

// The condition types that kubectl, Flux and Argo CD understand.
const (
	ConditionReady       = "Ready"
	ConditionReconciling = "Reconciling"
	ConditionStalled     = "Stalled"
)

// ConditionDrifted is true while edits to children are reported and left alone.
const ConditionDrifted = "Drifted"

// Standard is the status of a kind that reports with Kubernetes conditions.
type Standard struct {
	Progress `json:",inline"`

	// Conditions holds Ready, and Reconciling or Stalled while Ready is false.
	// +listType=map
	// +listMapKey=type
	// +optional
	Conditions []metav1.Condition `json:"conditions,omitempty"`
}

// Progress is the part that every status shares.
type Progress struct {
	// ObservedGeneration is the generation that this status describes. It is -1 until there is a status.
	// +optional
	ObservedGeneration int64 `json:"observedGeneration,omitempty"`

	// Phase is the phase that the workload stands in, or Complete.
	// +optional
	Phase string `json:"phase,omitempty"`

	Record `json:",inline"`
}

// Record is what the engine has to remember about a workload across restarts.
type Record struct {
	// Provisioned is true once the workload has been ready for the first time.
	// +optional
	Provisioned bool `json:"provisioned,omitempty"`

	// Warnings lists what is wrong with the workload but does not stop it.
	// +optional
	Warnings []string `json:"warnings,omitempty"`

	// UnreadyChildren is set while the workload is not ready, if the operator has come to its children.
	// +optional
	UnreadyChildren *UnreadyChildren `json:"unreadyChildren,omitempty"`

	// ChildKinds lists the kinds of children that were not known when the operator was built.
	// +optional
	ChildKinds []metav1.GroupVersionKind `json:"childKinds,omitempty"`

	// Shard is the label selector of the operator that works on the workload, if that has one.
	// +optional
	Shard string `json:"shard,omitempty"`

	// FinishedJobs lists the Jobs that must not run again when their time to live removes them.
	// +optional
	FinishedJobs []FinishedJob `json:"finishedJobs,omitempty"`

	// RolledOutGeneration is the last generation that has reached the pods. A later one waits for no rollout.
	// +optional
	RolledOutGeneration int64 `json:"rolledOutGeneration,omitempty"`

	// RolloutTurn is set while the workload, or one of its sources, waits for its turn in a rollout.
	// +optional
	RolloutTurn *RolloutTurn `json:"rolloutTurn,omitempty"`

	// Rollouts has the rollouts of this object's own changes. It also has those that this workload is part of and
	// reports on, since their input has no status.
	// +optional
	Rollouts []Rollout `json:"rollouts,omitempty"`
}

// FinishedJob is a child Job that ran to its end.
type FinishedJob struct {
	// Namespace is that of the Job.
	Namespace string `json:"namespace"`
	// Name is that of the Job.
	Name string `json:"name"`

	// Digest identifies the definition that ran. A Job with another one runs anew.
	Digest string `json:"digest"`

	// Failed is true if the Job did not succeed.
	// +optional
	Failed bool `json:"failed,omitempty"`

	// Started is set while a Job that runs once has been seen, but its end has not.
	// +optional
	Started bool `json:"started,omitempty"`

	// Message says why a Job that runs once has failed.
	// +optional
	Message string `json:"message,omitempty"`

	// UID tells such a Job from the next one of its name.
	// +optional
	UID types.UID `json:"uid,omitempty"`

	// Attempt stands for the workload as it was when the Job failed. The Job is tried again once that has changed.
	// +optional
	Attempt string `json:"attempt,omitempty"`
}
