// Package v1 holds as much of Tsuru's own API as phaseline reads. Tsuru installs the CRD.
//
// +kubebuilder:object:generate=true
// +kubebuilder:skip
package v1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

// The labels that Tsuru gives to pods, and the last one also to CronJobs.
const (
	AppNameLabel = "tsuru.io/app-name"
	AppPoolLabel = "tsuru.io/app-pool"
	JobNameLabel = "tsuru.io/job-name"
)

// NamespaceNameLabel holds a namespace's own name, on those that Tsuru has made.
const NamespaceNameLabel = "name"

// AppKind is the kind of an App.
var AppKind = schema.GroupVersionKind{Group: "tsuru.io", Version: "v1", Kind: "App"}

// AddToScheme registers this package's kind.
func AddToScheme(scheme *runtime.Scheme) error {
	scheme.AddKnownTypes(AppKind.GroupVersion(), &App{})
	metav1.AddToGroupVersion(scheme, AppKind.GroupVersion())
	return nil
}

// App is Tsuru's record of an app.
//
// +kubebuilder:object:root=true
type App struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec AppSpec `json:"spec"`
}

// AppSpec is the spec of an App.
type AppSpec struct {
	// NamespaceName is where the app's pods run.
	NamespaceName string `json:"namespaceName,omitempty"`
}
