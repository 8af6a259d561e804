// Package v1alpha1 holds Nginx, a fleet of nginx servers with its Service and Ingress.
//
// +kubebuilder:object:generate=true
// +groupName=nginx.tsuru.io
package v1alpha1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

// GroupVersion is the API group and version of this package's kinds.
var GroupVersion = schema.GroupVersion{Group: "nginx.tsuru.io", Version: "v1alpha1"}

// AddToScheme registers this package's kinds.
func AddToScheme(scheme *runtime.Scheme) error {
	scheme.AddKnownTypes(GroupVersion, &Nginx{}, &NginxList{})
	metav1.AddToGroupVersion(scheme, GroupVersion)
	return nil
}
