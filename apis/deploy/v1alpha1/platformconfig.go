package v1alpha1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/phaseline/phaseline/apis/status"
)

// PlatformConfig makes the capability operators run cert-manager, trust-manager and the AWS pod identity webhook.
//
// +kubebuilder:object:root=true
// +kubebuilder:resource:scope=Cluster
// +kubebuilder:subresource:status
// +kubebuilder:printcolumn:name="Ready",type=string,JSONPath=`.status.conditions[?(@.type=="Ready")].status`
// +kubebuilder:printcolumn:name="Phase",type=string,JSONPath=`.status.phase`
// +kubebuilder:printcolumn:name="Reason",type=string,JSONPath=`.status.conditions[?(@.type=="Ready")].reason`
// +kubebuilder:printcolumn:name="Age",type=date,JSONPath=`.metadata.creationTimestamp`
type PlatformConfig struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	// Spec says where the services run and how large they are.
	// +kubebuilder:default={}
	// +optional
	Spec PlatformConfigSpec `json:"spec,omitzero"`

	status.WithPhased `json:",inline"`
}

// GetWorkloadGVK completes operator-builder-tools' Workload interface.
func (*PlatformConfig) GetWorkloadGVK() schema.GroupVersionKind {
	return GroupVersion.WithKind("PlatformConfig")
}

// PlatformConfigSpec is the spec of a PlatformConfig.
type PlatformConfigSpec struct {
	// Platform has the settings of each capability.
	// +kubebuilder:default={}
	// +optional
	Platform Platform `json:"platform,omitzero"`

	// Cloud describes what the cluster runs on.
	// +kubebuilder:default={}
	// +optional
	Cloud Cloud `json:"cloud,omitzero"`

	// ImageRegistry replaces or adds the registry host of every image.
	// +optional
	ImageRegistry Registry `json:"imageRegistry,omitempty"`

	// KeepNamespaces makes the namespaces outlive a change of their names and the deletion of this object.
	// Unset, they do. False deletes them, with all that is in them.
	// +optional
	KeepNamespaces *bool `json:"keepNamespaces,omitempty"`
}

// Platform has the settings of each capability.
type Platform struct {
	// Certificates configures cert-manager and trust-manager.
	// +kubebuilder:default={}
	// +optional
	Certificates Certificates `json:"certificates,omitzero"`

	// Identity configures the pod identity webhook.
	// +kubebuilder:default={}
	// +optional
	Identity Identity `json:"identity,omitzero"`
}

// Certificates has the settings of the certificates capability.
type Certificates struct {
	// Namespace is where cert-manager and trust-manager run.
	// +kubebuilder:default=tbd-certificates-system
	// +optional
	Namespace NamespaceName `json:"namespace,omitempty"`

	// DeploymentSize is small, medium or large.
	// +kubebuilder:default=small
	// +optional
	DeploymentSize Size `json:"deploymentSize,omitempty"`

	// RoleARN is the AWS role that cert-manager assumes.
	// +optional
	RoleARN string `json:"roleARN,omitempty"`
}

// Identity has the settings of the identity capability.
type Identity struct {
	// Namespace is where the webhook runs.
	// +kubebuilder:default=tbd-identity-system
	// +optional
	Namespace NamespaceName `json:"namespace,omitempty"`

	// DeploymentSize is small, medium or large.
	// +kubebuilder:default=small
	// +optional
	DeploymentSize Size `json:"deploymentSize,omitempty"`
}

// Cloud describes what the cluster runs on.
type Cloud struct {
	// Type is the provider. Only aws is known.
	// +kubebuilder:default=aws
	// +optional
	Type CloudType `json:"type,omitempty"`

	// Local marks a test cloud, which needs an identity webhook of its own.
	// +kubebuilder:default=true
	// +optional
	Local *bool `json:"local,omitempty"`
}

// PlatformConfigList is a list of PlatformConfigs.
//
// +kubebuilder:object:root=true
type PlatformConfigList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`

	Items []PlatformConfig `json:"items"`
}
