package v1alpha1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/phaseline/phaseline/apis/status"
)

// The reasons with which an address object says that what it stands for does not exist.
const (
	ReasonAppNotFound      = "app not found"
	ReasonInstanceNotFound = "service instance not found"
	// ReasonNoSuchHost is the end of an ACLDNSEntry's reason.
	ReasonNoSuchHost = "no such host"
)

// ACLDNSEntry has the addresses of a host name, for all ACLs that name it.
//
// +kubebuilder:object:root=true
// +kubebuilder:resource:scope=Cluster
// +kubebuilder:subresource:status
// +kubebuilder:printcolumn:name="Ready",type=boolean,JSONPath=`.status.ready`
// +kubebuilder:printcolumn:name="Addresses",type=string,JSONPath=`.status.ips[*].address`
// +kubebuilder:printcolumn:name="Reason",type=string,JSONPath=`.status.reason`
// +kubebuilder:printcolumn:name="Age",type=date,JSONPath=`.metadata.creationTimestamp`
type ACLDNSEntry struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec   ACLDNSEntrySpec   `json:"spec,omitempty"`
	Status ACLDNSEntryStatus `json:"status,omitempty"`
}

// ACLDNSEntrySpec is the name to look up.
type ACLDNSEntrySpec struct {
	// Host is the name. One that starts with "." or "*." is not looked up, and has only its additionalIPs.
	Host string `json:"host"`
	// AdditionalIPs are addresses and CIDRs that an administrator allows with the name.
	AdditionalIPs []string `json:"additionalIPs,omitempty"`
}

// ACLDNSEntryStatus has the answers of the last seven days.
type ACLDNSEntryStatus struct {
	LookupStatus `json:",inline"`

	// IPs are the addresses that the host name has resolved to.
	IPs []ACLDNSAddress `json:"ips,omitempty"`
}

// ACLDNSAddress is an address that a name has had.
type ACLDNSAddress struct {
	// Address is an IPv4 or IPv6 address.
	Address string `json:"address"`
	// ValidUntil is the UTC date, as YYYY-MM-DD, at whose start the address is dropped unless it is seen again.
	ValidUntil string `json:"validUtil"`
}

// LookupStatus says how the last lookup of an address object went.
type LookupStatus struct {
	status.Standard `json:",inline"`

	// Ready is true if the last lookup succeeded.
	// +optional
	Ready bool `json:"ready"`
	// Reason says why it did not.
	Reason string `json:"reason,omitempty"`
	// LookedUp is the host, the app or SERVICE/INSTANCE that this status is about. It counts for no other.
	LookedUp string `json:"lookedUp,omitempty"`
}

// TsuruAppAddress has the pool of a Tsuru app and the addresses of its routers, for all ACLs that name the app.
//
// +kubebuilder:object:root=true
// +kubebuilder:resource:scope=Cluster
// +kubebuilder:subresource:status
// +kubebuilder:printcolumn:name="Ready",type=boolean,JSONPath=`.status.ready`
// +kubebuilder:printcolumn:name="Addresses",type=string,JSONPath=`.status.ips[*]`
// +kubebuilder:printcolumn:name="Reason",type=string,JSONPath=`.status.reason`
// +kubebuilder:printcolumn:name="Age",type=date,JSONPath=`.metadata.creationTimestamp`
type TsuruAppAddress struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec   TsuruAppAddressSpec `json:"spec,omitempty"`
	Status TsuruAddressStatus  `json:"status,omitempty"`
}

// TsuruAppAddressSpec is the app to ask Tsuru for.
type TsuruAppAddressSpec struct {
	// Name is that of the Tsuru app.
	Name string `json:"name,omitempty"`
	// AdditionalIPs are addresses and CIDRs that an administrator allows with the app.
	AdditionalIPs []string `json:"additionalIPs,omitempty"`
}

// RpaasInstanceAddress has the pool and the address of an rpaas instance, for all ACLs that name the instance.
//
// +kubebuilder:object:root=true
// +kubebuilder:resource:scope=Cluster
// +kubebuilder:subresource:status
// +kubebuilder:printcolumn:name="Ready",type=boolean,JSONPath=`.status.ready`
// +kubebuilder:printcolumn:name="Addresses",type=string,JSONPath=`.status.ips[*]`
// +kubebuilder:printcolumn:name="Reason",type=string,JSONPath=`.status.reason`
// +kubebuilder:printcolumn:name="Age",type=date,JSONPath=`.metadata.creationTimestamp`
type RpaasInstanceAddress struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec   RpaasInstanceAddressSpec `json:"spec,omitempty"`
	Status TsuruAddressStatus       `json:"status,omitempty"`
}

// RpaasInstanceAddressSpec is the service instance to ask Tsuru for.
type RpaasInstanceAddressSpec struct {
	// ServiceName is the name of the Tsuru service that the instance belongs to.
	ServiceName string `json:"serviceName,omitempty"`
	// Instance is the instance's name in that service.
	Instance string `json:"instance,omitempty"`
}

// TsuruAddressStatus has what Tsuru last said of an app or an instance.
type TsuruAddressStatus struct {
	LookupStatus `json:",inline"`

	// Pool is the Tsuru pool that the app or instance runs in.
	Pool string `json:"pool,omitempty"`
	// IPs are the addresses at which it is reached.
	IPs []string `json:"ips,omitempty"`
	// UpdatedAt is when the addresses last changed or the object last became ready, in RFC 3339.
	UpdatedAt string `json:"updatedAt,omitempty"`
}

// StandardStatus returns what the engine writes.
func (e *ACLDNSEntry) StandardStatus() *status.Standard { return &e.Status.Standard }

// StandardStatus returns what the engine writes.
func (a *TsuruAppAddress) StandardStatus() *status.Standard { return &a.Status.Standard }

// StandardStatus returns what the engine writes.
func (a *RpaasInstanceAddress) StandardStatus() *status.Standard { return &a.Status.Standard }

// ACLDNSEntryList is a list of ACLDNSEntries.
//
// +kubebuilder:object:root=true
type ACLDNSEntryList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`
	Items           []ACLDNSEntry `json:"items"`
}

// TsuruAppAddressList is a list of TsuruAppAddresses.
//
// +kubebuilder:object:root=true
type TsuruAppAddressList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`
	Items           []TsuruAppAddress `json:"items"`
}

// RpaasInstanceAddressList is a list of RpaasInstanceAddresses.
//
// +kubebuilder:object:root=true
type RpaasInstanceAddressList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`
	Items           []RpaasInstanceAddress `json:"items"`
}
