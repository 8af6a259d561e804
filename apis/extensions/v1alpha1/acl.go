package v1alpha1

import (
	networkingv1 "k8s.io/api/networking/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/phaseline/phaseline/apis/status"
)

// The annotations of an ACL.
const (
	// ACLKeepAnnotation, while it is "true", keeps an ACL or an address object from being overwritten or collected.
	ACLKeepAnnotation = "acl.extensions.tsuru.io/keep"
	// ACLWarningsAnnotation holds, as a JSON list, what could not be carried over into a derived ACL.
	ACLWarningsAnnotation = "phaseline.io/conversion-warnings"
	// ACLFlavorsAnnotation holds, as JSON, the destinations that each flavor has given to a derived ACL.
	ACLFlavorsAnnotation = "phaseline.io/flavor-destinations"
)

// DeriveACLAnnotation leaves an RpaasInstance without a derived ACL, while it is "false".
const DeriveACLAnnotation = "phaseline.io/derive-acl"

// ACL says where a Tsuru app, a Tsuru job or an rpaas instance may connect. It becomes one egress NetworkPolicy.
//
// +kubebuilder:object:root=true
// +kubebuilder:subresource:status
// +kubebuilder:printcolumn:name="Ready",type=boolean,JSONPath=`.status.ready`
// +kubebuilder:printcolumn:name="Reason",type=string,JSONPath=`.status.reason`
// +kubebuilder:printcolumn:name="Age",type=date,JSONPath=`.metadata.creationTimestamp`
type ACL struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec   ACLSpec   `json:"spec,omitempty"`
	Status ACLStatus `json:"status,omitempty"`
}

// ACLSpec is who may connect, and to what.
type ACLSpec struct {
	Source ACLSource `json:"source"`
	// Destinations are all that the source may reach. An empty list denies everything.
	Destinations []ACLDestination `json:"destinations"`
}

// ACLSource selects pods in the ACL's namespace. The first field that is set counts.
type ACLSource struct {
	// TsuruApp selects the pods of the Tsuru app of this name.
	TsuruApp string `json:"tsuruApp,omitempty"`
	// TsuruJob selects the pods of the Tsuru job of this name.
	TsuruJob      string            `json:"tsuruJob,omitempty"`
	RpaasInstance *ACLRpaasInstance `json:"rpaasInstance,omitempty"`
}

// ACLRpaasInstance names an instance of nginx as a service.
type ACLRpaasInstance struct {
	// ServiceName is the name of the Tsuru service that the instance belongs to.
	ServiceName string `json:"serviceName"`
	// Instance is the instance's name in that service.
	Instance string `json:"instance"`
}

// ACLDestination is one thing to reach. Of the fields after ruleID, the first that is set counts.
type ACLDestination struct {
	// RuleID names the destination in the status.
	RuleID string `json:"ruleID,omitempty"`

	// TsuruApp is an app's pods and routers, on every port.
	TsuruApp string `json:"tsuruApp,omitempty"`
	// TsuruAppPool is the pods of all apps in a pool, on every port.
	TsuruAppPool string          `json:"tsuruAppPool,omitempty"`
	ExternalDNS  *ACLExternalDNS `json:"externalDNS,omitempty"`
	ExternalIP   *ACLExternalIP  `json:"externalIP,omitempty"`
	// RpaasInstance is an instance's pods and address, on every port.
	RpaasInstance *ACLRpaasInstance `json:"rpaasInstance,omitempty"`
}

// ACLExternalDNS is the addresses that a name has had in the last seven days.
type ACLExternalDNS struct {
	// Name is the host name whose addresses may be reached.
	Name string `json:"name"`
	// Ports are the ports to allow. Without any, all are.
	Ports []ACLPort `json:"ports,omitempty"`
}

// ACLExternalIP is an address or a CIDR.
type ACLExternalIP struct {
	// IP is an address, or a network as a CIDR.
	IP string `json:"ip"`
	// Ports are the ports to allow. Without any, all are.
	Ports []ACLPort `json:"ports,omitempty"`
}

// ACLPort is a port or a range of ports. A bad one fails its destination, not the ACL, so the schema accepts any.
type ACLPort struct {
	// Protocol is TCP, UDP or SCTP, in either case. Empty means TCP.
	Protocol string `json:"protocol"`
	// Number is from 1 to 65535.
	Number int64 `json:"number"`
	// EndNumber makes a range that ends here.
	EndNumber *int64 `json:"endNumber,omitempty"`
}

// ACLStatus says what became of an ACL.
type ACLStatus struct {
	status.Standard `json:",inline"`

	// NetworkPolicy is the name of the policy.
	NetworkPolicy string `json:"networkPolicy,omitempty"`
	// Ready is true when the policy is applied and no destination has an error.
	// +optional
	Ready bool `json:"ready"`
	// Reason says why the ACL is not ready.
	Reason string `json:"reason,omitempty"`
	// Errors are the destinations that did not give their usual rules.
	Errors []ACLRuleError `json:"errors,omitempty"`
	// WarningErrors do not affect readiness.
	WarningErrors []string `json:"warningErrors,omitempty"`
	// Stale has the last rules of each ruleID.
	Stale []ACLStaleRules `json:"stale,omitempty"`
	// LastRules has the same for the hosts, apps and instances that have no ruleID.
	LastRules []ACLLastRules `json:"lastRules,omitempty"`
}

// ACLRuleError is the trouble of a destination.
type ACLRuleError struct {
	// RuleID is destinations[INDEX] for a destination that has none.
	RuleID string `json:"ruleID"`
	// Error says what is wrong.
	Error string `json:"error"`
}

// ACLStaleRules are the rules that a ruleID falls back on while its addresses are unknown.
type ACLStaleRules struct {
	// RuleID is that of the destinations.
	RuleID string `json:"ruleID"`
	// Rules are the last that could be worked out for them.
	Rules []networkingv1.NetworkPolicyEgressRule `json:"rules"`
	// Digest identifies the destination that the rules were made for. They serve no other.
	Digest string `json:"digest,omitempty"`
	// Shares divide the rules, in order, where several destinations have the ruleID.
	Shares []ACLStaleShare `json:"shares,omitempty"`
}

// ACLStaleShare is the part of a ruleID's rules that one destination gave.
type ACLStaleShare struct {
	// Digest identifies the destination.
	Digest string `json:"digest"`
	// Count is the number of its rules.
	Count int `json:"count"`
}

// ACLLastRules are the rules that a destination without a ruleID falls back on while its addresses are unknown.
type ACLLastRules struct {
	// Digest identifies the destination.
	Digest string `json:"digest"`
	// Rules are the last that could be worked out for it.
	Rules []networkingv1.NetworkPolicyEgressRule `json:"rules,omitempty"`
}

// StandardStatus returns what the engine writes.
func (a *ACL) StandardStatus() *status.Standard { return &a.Status.Standard }

// ACLList is a list of ACLs.
//
// +kubebuilder:object:root=true
type ACLList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`
	Items           []ACL `json:"items"`
}
