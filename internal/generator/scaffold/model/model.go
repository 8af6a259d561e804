// Package model has the CRD from which kinds of manifests copy their status schema and their printer columns.
//
// +groupName=model.phaseline.io
// +versionName=v1
package model

import (
	_ "embed"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/phaseline/phaseline/apis/status"
)

// CRD is that of Model.
//
//go:embed model.phaseline.io_models.yaml
var CRD []byte

// Model is a kind of manifests without its spec.
//
// +kubebuilder:subresource:status
// +kubebuilder:printcolumn:name="Ready",type=string,JSONPath=`.status.conditions[?(@.type=="Ready")].status`
// +kubebuilder:printcolumn:name="Phase",type=string,JSONPath=`.status.phase`
// +kubebuilder:printcolumn:name="Reason",type=string,JSONPath=`.status.conditions[?(@.type=="Ready")].reason`
// +kubebuilder:printcolumn:name="Age",type=date,JSONPath=`.metadata.creationTimestamp`
type Model struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	status.WithPhased `json:",inline"`
}
