// Package widget is a kind for testing the engine. Each test says in Go what its Widgets render.
//
// +kubebuilder:object:generate=true
// +groupName=test.phaseline.io
// +versionName=v1
package widget

import (
	_ "embed"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/phaseline/phaseline/apis/status"
)

// Group is the API group of the generated CRD.
const Group = "test.phaseline.io"

// CRD defines Widget.
//
//go:embed test.phaseline.io_widgets.yaml
var CRD []byte

// AddToScheme registers Widget in a group. A test that changes the CRD uses a group of its own.
func AddToScheme(group string) func(*runtime.Scheme) error {
	return func(scheme *runtime.Scheme) error {
		version := schema.GroupVersion{Group: group, Version: "v1"}
		scheme.AddKnownTypes(version, &Widget{}, &WidgetList{})
		metav1.AddToGroupVersion(scheme, version)
		return nil
	}
}

// Widget is a namespaced workload with the standard status.
//
// +kubebuilder:object:root=true
// +kubebuilder:subresource:status
type Widget struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	// +optional
	Spec Spec `json:"spec,omitzero"`
	// +optional
	Status Status `json:"status,omitzero"`
}

// Spec is the spec of a Widget.
type Spec struct {
	// Revision selects one of the test's renders.
	// +optional
	Revision int32 `json:"revision,omitempty"`
}

// Status is the status of a Widget.
type Status struct {
	status.Standard `json:",inline"`

	// Fact is a field of the kind's own.
	// +optional
	Fact string `json:"fact,omitempty"`
}

// StandardStatus hands the status to the engine.
func (w *Widget) StandardStatus() *status.Standard { return &w.Status.Standard }

// WidgetList is a list of Widgets.
//
// +kubebuilder:object:root=true
type WidgetList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`

	Items []Widget `json:"items"`
}
