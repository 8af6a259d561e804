package acl

import (
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/phaseline/phaseline/apis/extensions/v1alpha1"
)

// addressKind is one of the three kinds of address objects.
type addressKind string

const (
	dnsEntryKind     addressKind = "ACLDNSEntry"
	appAddressKind   addressKind = "TsuruAppAddress"
	rpaasAddressKind addressKind = "RpaasInstanceAddress"
)

// controller names the kind's controller, also in metrics.
func (k addressKind) controller() string { return strings.ToLower(string(k)) }

// subject is what an address object stands for: a host, an app, or an instance of a service.
type subject struct {
	kind          addressKind
	service, name string
}

func hostSubject(host string) subject { return subject{kind: dnsEntryKind, name: normalHost(host)} }

func appSubject(app string) subject { return subject{kind: appAddressKind, name: app} }

func rpaasSubject(service, instance string) subject {
	return subject{kind: rpaasAddressKind, service: service, name: instance}
}

// String tells the subjects of one kind apart.
func (s subject) String() string { return s.joined("/") }

func (s subject) joined(separator string) string {
	if s.kind == rpaasAddressKind {
		return s.service + separator + s.name
	}
	return s.name
}

// objectNames returns the name of the subject's address object, and the one to use if another subject has that.
func (s subject) objectNames() []string {
	name := objectName(s.joined("-"))
	return []string{name, nameWithDigest(name, s.String())}
}

// newObject returns an address object with nothing but its key.
func (s subject) newObject(name string) client.Object {
	meta := metav1.ObjectMeta{Name: name}
	switch s.kind {
	case dnsEntryKind:
		return &v1alpha1.ACLDNSEntry{ObjectMeta: meta, Spec: v1alpha1.ACLDNSEntrySpec{Host: s.name}}
	case appAddressKind:
		return &v1alpha1.TsuruAppAddress{ObjectMeta: meta, Spec: v1alpha1.TsuruAppAddressSpec{Name: s.name}}
	default:
		return &v1alpha1.RpaasInstanceAddress{ObjectMeta: meta, Spec: v1alpha1.RpaasInstanceAddressSpec{ServiceName: s.service, Instance: s.name}}
	}
}

func (s subject) isWildcard() bool { return s.kind == dnsEntryKind && isWildcard(s.name) }
