package v1alpha1

import (
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/phaseline/phaseline/apis/status"
)

// PlatformOperators installs the certificates and identity operators and their CRDs.
//
// +kubebuilder:object:root=true
// +kubebuilder:resource:scope=Cluster,path=platformoperators,singular=platformoperators
// +kubebuilder:subresource:status
// +kubebuilder:printcolumn:name="Ready",type=string,JSONPath=`.status.conditions[?(@.type=="Ready")].status`
// +kubebuilder:printcolumn:name="Phase",type=string,JSONPath=`.status.phase`
// +kubebuilder:printcolumn:name="Reason",type=string,JSONPath=`.status.conditions[?(@.type=="Ready")].reason`
// +kubebuilder:printcolumn:name="Age",type=date,JSONPath=`.metadata.creationTimestamp`
type PlatformOperators struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	// Spec says where the operators run.
	// +kubebuilder:default={}
	// +optional
	Spec PlatformOperatorsSpec `json:"spec,omitzero"`

	status.WithPhased `json:",inline"`
}

// GetWorkloadGVK completes operator-builder-tools' Workload interface.
func (*PlatformOperators) GetWorkloadGVK() schema.GroupVersionKind {
	return GroupVersion.WithKind("PlatformOperators")
}

// PlatformOperatorsSpec is the spec of a PlatformOperators.
type PlatformOperatorsSpec struct {
	// Namespace is where the operators run. It has to exist: this kind never creates or changes it.
	// +kubebuilder:default=tbd-operators-system
	// +optional
	Namespace NamespaceName `json:"namespace,omitempty"`

	// NodeSelector replaces the default selector, which asks for Linux platform nodes. {} means any node.
	// +optional
	NodeSelector map[string]string `json:"nodeSelector,omitzero"`

	// Tolerations go on the operators' pods.
	// +optional
	Tolerations []corev1.Toleration `json:"tolerations,omitempty"`

	// ImageRegistry replaces the registry host of the operators' images.
	// +optional
	ImageRegistry Registry `json:"imageRegistry,omitempty"`
}

// PlatformOperatorsList is a list of PlatformOperators.
//
// +kubebuilder:object:root=true
type PlatformOperatorsList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`

	Items []PlatformOperators `json:"items"`
}
