// Package v1 holds Template, which makes objects from other objects, and REST, which makes HTTP calls.
//
// +kubebuilder:object:generate=true
// +groupName=templating.flanksource.com
package v1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

// GroupVersion is the API group and version of this package's kinds.
var GroupVersion = schema.GroupVersion{Group: "templating.flanksource.com", Version: "v1"}

// AddToScheme registers this package's kinds.
func AddToScheme(scheme *runtime.Scheme) error {
	scheme.AddKnownTypes(GroupVersion, &Template{}, &TemplateList{}, &REST{}, &RESTList{})
	metav1.AddToGroupVersion(scheme, GroupVersion)
	return nil
}

// ServiceAccount names the account whose rights are used in place of the operator's.
type ServiceAccount struct {
	// Namespace is that of the service account.
	// +kubebuilder:validation:MaxLength=63
	// +kubebuilder:validation:Pattern=`^[a-z0-9]([-a-z0-9]*[a-z0-9])?$`
	Namespace string `json:"namespace"`

	// Name is that of the service account.
	// +kubebuilder:validation:MaxLength=253
	// +kubebuilder:validation:Pattern=`^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$`
	Name string `json:"name"`
}
