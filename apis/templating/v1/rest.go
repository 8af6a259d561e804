package v1

import (
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// RESTDeleteFinalizer holds a REST until its remove call has been made.
const RESTDeleteFinalizer = "termination.flanksource.com/protect"

// The keys of a REST's status that are the operator's.
const (
	// StatusObservedGeneration is the last generation whose update call has succeeded.
	StatusObservedGeneration = "observedGeneration"
	// StatusLastUpdated is when any key but those of readiness last changed.
	StatusLastUpdated = "lastUpdated"
	// StatusLastError is present until a call succeeds.
	StatusLastError = "lastError"
	// StatusReady is True or False, and StatusReason says why: they stand for the condition Ready of other kinds.
	StatusReady  = "readyStatus"
	StatusReason = "readyReason"
	// StatusWithheld lists, between commas, the keys that calls can read but that would show the value of a Secret.
	StatusWithheld = "withheld"
)

// REST makes one HTTP call for each change of its spec, and another when it is deleted.
//
// +kubebuilder:object:root=true
// +kubebuilder:resource:scope=Cluster,path=rests,singular=rest
// +kubebuilder:subresource:status
// +kubebuilder:printcolumn:name="Observed",type=string,JSONPath=`.status.observedGeneration`
// +kubebuilder:printcolumn:name="Ready",type=string,JSONPath=`.status.readyStatus`
// +kubebuilder:printcolumn:name="Reason",type=string,JSONPath=`.status.readyReason`
// +kubebuilder:printcolumn:name="Error",type=string,JSONPath=`.status.lastError`
// +kubebuilder:printcolumn:name="Age",type=date,JSONPath=`.metadata.creationTimestamp`
type REST struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec RESTSpec `json:"spec"`

	// Status has the keys of spec.update.status, and observedGeneration, readyStatus, readyReason, lastUpdated and
	// lastError.
	// +kubebuilder:default={observedGeneration: "0"}
	// +optional
	Status map[string]string `json:"status,omitempty"`
}

// RESTSpec is the spec of a REST.
type RESTSpec struct {
	// URL is used, as it is written, by an action whose own renders empty.
	// +optional
	URL string `json:"url,omitempty"`

	// Headers are sent with both calls, as they are written.
	// +optional
	Headers map[string]string `json:"headers,omitempty"`

	// Auth is sent as Basic authentication.
	// +optional
	Auth *RESTAuth `json:"auth,omitempty"`

	// Update is the call for each generation.
	// +optional
	Update RESTAction `json:"update,omitzero"`

	// Remove is the call on deletion.
	// +optional
	Remove *RESTAction `json:"remove,omitempty"`

	// ServiceAccount is impersonated for auth and kget.
	// +optional
	ServiceAccount *ServiceAccount `json:"serviceAccount,omitempty"`
}

// RESTAuth says where a user name and a password are.
type RESTAuth struct {
	// +optional
	Username ValueSource `json:"username,omitzero"`
	// +optional
	Password ValueSource `json:"password,omitzero"`

	// Namespace holds the Secrets and ConfigMaps.
	// +optional
	Namespace string `json:"namespace,omitempty"`
}

// ValueSource is a key of a Secret or of a ConfigMap.
type ValueSource struct {
	// +optional
	SecretKeyRef *corev1.SecretKeySelector `json:"secretKeyRef,omitempty"`
	// +optional
	ConfigMapKeyRef *corev1.ConfigMapKeySelector `json:"configMapKeyRef,omitempty"`
}

// RESTAction is one call.
type RESTAction struct {
	// Method defaults to GET.
	// +optional
	Method string `json:"method,omitempty"`

	// URL is a template.
	// +optional
	URL string `json:"url,omitempty"`

	// Body is a template.
	// +optional
	Body string `json:"body,omitempty"`

	// Status has a template for each key of the status, which also sees .response. It is used for update only.
	// +optional
	Status map[string]string `json:"status,omitempty"`
}

// RESTList is a list of RESTs.
//
// +kubebuilder:object:root=true
type RESTList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`

	Items []REST `json:"items"`
}
