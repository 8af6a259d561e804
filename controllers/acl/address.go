package acl

import (
	"fmt"
	"strings"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/phaseline/phaseline/apis/extensions/v1alpha1"
)

// address is an address object of any of the three kinds.
type address struct {
	object  client.Object
	subject subject
	// additional are the spec's additionalIPs.
	additional []string

	// The rest is the status, unless that is about a subject which the spec no longer names.
	ready        bool
	reason, pool string
	ips          []string
}

func addressOf(obj client.Object) address {
	a := address{object: obj}
	var status v1alpha1.TsuruAddressStatus
	switch obj := obj.(type) {
	case *v1alpha1.ACLDNSEntry:
		a.subject, a.additional, status.LookupStatus = hostSubject(obj.Spec.Host), obj.Spec.AdditionalIPs, obj.Status.LookupStatus
		for _, ip := range obj.Status.IPs {
			status.IPs = append(status.IPs, ip.Address)
		}
	case *v1alpha1.TsuruAppAddress:
		a.subject, a.additional, status = appSubject(obj.Spec.Name), obj.Spec.AdditionalIPs, obj.Status
	case *v1alpha1.RpaasInstanceAddress:
		a.subject, status = rpaasSubject(obj.Spec.ServiceName, obj.Spec.Instance), obj.Status
	}
	if isAbout(status.LookupStatus, a.subject) {
		a.ready, a.reason, a.pool, a.ips = status.Ready, status.Reason, status.Pool, status.IPs
	}
	return a
}

// isAbout trusts a status that does not say, as an earlier operator's.
func isAbout(status v1alpha1.LookupStatus, s subject) bool {
	return status.LookedUp == "" || status.LookedUp == s.String()
}

func (a address) String() string { return fmt.Sprintf("%s %s", a.subject.kind, a.object.GetName()) }

// awaitsLookup reports whether the first lookup has yet to end.
func (a address) awaitsLookup() bool { return !a.ready && a.reason == "" }

// trouble says why the object is not ready, or is of no use although it is.
func (a address) trouble() string {
	switch {
	case a.reason != "":
		return fmt.Sprintf("%s: %s", a, a.reason)
	case a.ready:
		return fmt.Sprintf("%s has no addresses", a)
	}
	return fmt.Sprintf("%s has not been looked up yet", a)
}

// isGone reports whether the subject is known not to exist, as opposed to not having answered.
func (a address) isGone() bool {
	if a.subject.kind == dnsEntryKind {
		return strings.HasSuffix(a.reason, v1alpha1.ReasonNoSuchHost) && len(a.ips) == 0
	}
	return a.reason == v1alpha1.ReasonAppNotFound || a.reason == v1alpha1.ReasonInstanceNotFound
}
