// Package v1 has the API types of the group hello.example.com.
//
// +kubebuilder:object:generate=true
// +groupName=hello.example.com
package v1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/phaseline/phaseline/apis/status"
)

// Greeting greets somebody.
//
// +kubebuilder:object:root=true
// +kubebuilder:subresource:status
// +kubebuilder:printcolumn:name=Ready,type=string,JSONPath=`.status.conditions[?(@.type=="Ready")].status`
// +kubebuilder:printcolumn:name=Reason,type=string,JSONPath=`.status.conditions[?(@.type=="Ready")].reason`
type Greeting struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec GreetingSpec `json:"spec"`
	// +optional
	Status GreetingStatus `json:"status,omitzero"`
}

// GreetingSpec is what a user asks for.
type GreetingSpec struct {
	// Who is the one to greet.
	Who string `json:"who"`
}

// GreetingStatus has the conditions that the engine writes. Fields of the kind's own go beside them.
type GreetingStatus struct {
	status.Standard `json:",inline"`
}

// StandardStatus hands the engine its part of the status.
func (g *Greeting) StandardStatus() *status.Standard { return &g.Status.Standard }

// GreetingList is a list of Greetings.
//
// +kubebuilder:object:root=true
type GreetingList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`

	Items []Greeting `json:"items"`
}

// AddToScheme registers the types.
func AddToScheme(scheme *runtime.Scheme) error {
	version := schema.GroupVersion{Group: "hello.example.com", Version: "v1"}
	scheme.AddKnownTypes(version, &Greeting{}, &GreetingList{})
	metav1.AddToGroupVersion(scheme, version)
	return nil
}
