// Package v1alpha1 holds the two kinds that install a platform's base services.
//
// +kubebuilder:object:generate=true
// +groupName=deploy.platform.tbd.io
package v1alpha1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

// GroupVersion is the API group and version of this package's kinds.
var GroupVersion = schema.GroupVersion{Group: "deploy.platform.tbd.io", Version: "v1alpha1"}

// Finalizer holds a workload of either kind until its delete phases are done.
const Finalizer = "deploy.platform.tbd.io/Finalizer"

// AddToScheme registers this package's kinds.
func AddToScheme(scheme *runtime.Scheme) error {
	scheme.AddKnownTypes(GroupVersion,
		&PlatformConfig{}, &PlatformConfigList{},
		&PlatformOperators{}, &PlatformOperatorsList{},
	)
	metav1.AddToGroupVersion(scheme, GroupVersion)
	return nil
}
