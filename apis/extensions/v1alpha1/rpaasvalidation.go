package v1alpha1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/phaseline/phaseline/apis/status"
)

// RpaasValidation runs nginx -t on what the instance of its name would become with another spec.
//
// +kubebuilder:object:root=true
// +kubebuilder:resource:shortName=rpaas-validation
// +kubebuilder:subresource:status
// +kubebuilder:printcolumn:name="Valid",type=boolean,JSONPath=`.status.valid`
// +kubebuilder:printcolumn:name="Age",type=date,JSONPath=`.metadata.creationTimestamp`
// +kubebuilder:printcolumn:name="Ready",type=string,JSONPath=`.status.conditions[?(@.type=="Ready")].status`
// +kubebuilder:printcolumn:name="Reason",type=string,JSONPath=`.status.conditions[?(@.type=="Ready")].reason`
// +kubebuilder:printcolumn:name="Error",type=string,JSONPath=`.status.error`
type RpaasValidation struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec   RpaasInstanceSpec     `json:"spec,omitempty"`
	Status RpaasValidationStatus `json:"status,omitzero"`
}

// StandardStatus returns what the engine writes.
func (v *RpaasValidation) StandardStatus() *status.Standard { return &v.Status.Standard }

// RpaasValidationStatus is the verdict on the generation that observedGeneration names.
type RpaasValidationStatus struct {
	status.Standard `json:",inline"`

	// Valid is the result of the check, once there is one.
	Valid *bool `json:"valid,omitempty"`
	// Error says why the spec is not valid.
	Error string `json:"error,omitempty"`
	// RevisionHash stands for what was checked.
	RevisionHash string `json:"revisionHash,omitempty"`
}

// RpaasValidationList is a list of RpaasValidations.
//
// +kubebuilder:object:root=true
type RpaasValidationList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`

	Items []RpaasValidation `json:"items"`
}
