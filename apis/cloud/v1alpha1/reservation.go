package v1alpha1

import (
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/phaseline/phaseline/apis/status"
)

const (
	// ReservationFinalizer holds a reservation, from its claim on, until its namespace is being deleted.
	ReservationFinalizer = "capi-cleanup.cloud.redhat.com"
	// RequesterLabel is set by clients, to select reservations with.
	RequesterLabel = "requester"

	// DefaultPool stands for an empty spec.pool.
	DefaultPool = "default"
	// DefaultDuration stands for an empty spec.duration.
	DefaultDuration = "1h"

	// ConditionDurationAccepted is there, and false, while a reservation does not last for spec.duration.
	ConditionDurationAccepted = "DurationAccepted"
)

// ReservationState is where a reservation stands.
type ReservationState string

// The states.
const (
	StateWaiting  ReservationState = "waiting"
	StateActive   ReservationState = "active"
	StateDeleting ReservationState = "deleting"
	StateError    ReservationState = "error"
)

// NamespaceReservation borrows one namespace of a pool for a time.
//
// +kubebuilder:object:root=true
// +kubebuilder:resource:scope=Cluster,shortName=reservation;nsr
// +kubebuilder:subresource:status
// +kubebuilder:printcolumn:name="Requester",type=string,JSONPath=`.spec.requester`
// +kubebuilder:printcolumn:name="State",type=string,JSONPath=`.status.state`
// +kubebuilder:printcolumn:name="Namespace",type=string,JSONPath=`.status.namespace`
// +kubebuilder:printcolumn:name="Expiration",type=string,format=date-time,JSONPath=`.status.expiration`
// +kubebuilder:printcolumn:name="Ready",type=string,JSONPath=`.status.conditions[?(@.type=="Ready")].status`
// +kubebuilder:printcolumn:name="Reason",type=string,JSONPath=`.status.conditions[?(@.type=="Ready")].reason`
type NamespaceReservation struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	// +optional
	Spec NamespaceReservationSpec `json:"spec,omitzero"`
	// +optional
	Status NamespaceReservationStatus `json:"status,omitzero"`
}

// StandardStatus returns what the engine writes.
func (r *NamespaceReservation) StandardStatus() *status.Standard { return &r.Status.Standard }

// NamespaceReservationSpec is the spec of a NamespaceReservation.
//
// +kubebuilder:validation:XValidation:rule="has(self.creator) == has(oldSelf.creator)",message="creator is immutable"
type NamespaceReservationSpec struct {
	// Requester is the user whom the namespace is for, and who may extend and release the reservation.
	// +kubebuilder:validation:XValidation:rule="self == oldSelf",message="requester is immutable"
	Requester string `json:"requester"`

	// Creator is the user who reserves in another name than their own. They have the same rights as the requester.
	// +kubebuilder:validation:XValidation:rule="self == oldSelf",message="creator is immutable"
	// +optional
	Creator string `json:"creator,omitempty"`

	// Duration counts from the reservation's creation, in Go's notation: 90m, 48h. Change it to extend, or to 0s to
	// release.
	// +kubebuilder:default="1h"
	// +optional
	Duration string `json:"duration,omitempty"`

	// Pool is read once, when the operator first sees the reservation.
	// +kubebuilder:default=default
	// +optional
	Pool string `json:"pool,omitempty"`

	// Team has the Secrets that the pool lists for that team copied into the namespace.
	// +optional
	Team string `json:"team,omitempty"`

	// SecretSourceNamespace has the eligible Secrets of that namespace copied over the pool's. The pool has to allow
	// it.
	// +optional
	SecretSourceNamespace string `json:"secretSourceNamespace,omitempty"`
}

// NamespaceReservationStatus is the status of a NamespaceReservation.
type NamespaceReservationStatus struct {
	status.Standard `json:",inline"`

	// State is waiting, active, deleting or error.
	// +optional
	State ReservationState `json:"state"`

	// Namespace is empty until it can be used.
	// +optional
	Namespace string `json:"namespace"`

	// Expiration is when the reservation is deleted, and its namespace with it.
	// +optional
	Expiration metav1.Time `json:"expiration"`

	// Pool is the pool that serves the reservation.
	// +optional
	Pool string `json:"pool,omitempty"`

	// QueuePosition counts from 1. It may be up to ten seconds old.
	// +optional
	QueuePosition int `json:"queuePosition,omitempty"`

	// Grant is the access to the namespace. It follows the pool, and outlives it.
	// +optional
	Grant *Grant `json:"grant,omitempty"`
}

// Grant is a ClusterRole with those who have it.
type Grant struct {
	// ClusterRole is the name of the role.
	ClusterRole string `json:"clusterRole"`
	// Subjects are the users, groups and service accounts that have it.
	// +optional
	Subjects []rbacv1.Subject `json:"subjects,omitempty"`
}

// NamespaceReservationList is a list of NamespaceReservations.
//
// +kubebuilder:object:root=true
type NamespaceReservationList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`

	Items []NamespaceReservation `json:"items"`
}
