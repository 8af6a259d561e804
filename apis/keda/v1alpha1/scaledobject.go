// Package v1alpha1 holds as much of KEDA's API as phaseline writes.
//
// +kubebuilder:object:generate=true
// +kubebuilder:skip
package v1alpha1

import (
	autoscalingv2 "k8s.io/api/autoscaling/v2"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	extensionsv1alpha1 "github.com/phaseline/phaseline/apis/extensions/v1alpha1"
)

// ScaledObjectKind is the kind of a ScaledObject.
var ScaledObjectKind = schema.GroupVersionKind{Group: "keda.sh", Version: "v1alpha1", Kind: "ScaledObject"}

// TransferHPAAnnotation lets KEDA take an autoscaler that exists.
const TransferHPAAnnotation = "scaledobject.keda.sh/transfer-hpa-ownership"

// ScaledObject has KEDA scale a workload, through a HorizontalPodAutoscaler.
//
// +kubebuilder:object:root=true
type ScaledObject struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec ScaledObjectSpec `json:"spec"`
}

// ScaledObjectSpec is the spec of a ScaledObject.
type ScaledObjectSpec struct {
	ScaleTargetRef  autoscalingv2.CrossVersionObjectReference `json:"scaleTargetRef"`
	MinReplicaCount *int32                                    `json:"minReplicaCount,omitempty"`
	MaxReplicaCount int32                                     `json:"maxReplicaCount"`
	PollingInterval *int32                                    `json:"pollingInterval,omitempty"`
	Advanced        Advanced                                  `json:"advanced"`
	Triggers        []Trigger                                 `json:"triggers"`
}

// Advanced describes the autoscaler.
type Advanced struct {
	HorizontalPodAutoscalerConfig HPAConfig `json:"horizontalPodAutoscalerConfig"`
}

// HPAConfig is the name and the behaviour of the autoscaler.
type HPAConfig struct {
	Name     string                                         `json:"name"`
	Behavior *autoscalingv2.HorizontalPodAutoscalerBehavior `json:"behavior,omitempty"`
}

// Trigger is one reason to scale.
type Trigger struct {
	Type              string                                `json:"type"`
	MetricType        autoscalingv2.MetricTargetType        `json:"metricType,omitempty"`
	Metadata          map[string]string                     `json:"metadata"`
	AuthenticationRef *extensionsv1alpha1.AuthenticationRef `json:"authenticationRef,omitempty"`
}
