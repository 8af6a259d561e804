package acl

import (
	"context"
	"fmt"
	"slices"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/phaseline/phaseline/apis/extensions/v1alpha1"
	"github.com/phaseline/phaseline/internal/object"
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

// isGone reports whether the subject is known not to exist, as opposed to not having answered.
func (a address) isGone() bool {
	if a.subject.kind == dnsEntryKind {
		return strings.HasSuffix(a.reason, v1alpha1.ReasonNoSuchHost) && len(a.ips) == 0
	}
	return a.reason == v1alpha1.ReasonAppNotFound || a.reason == v1alpha1.ReasonInstanceNotFound
}

// addressLists say how the objects of each kind are listed.
var addressLists = map[addressKind]struct {
	empty     client.ObjectList
	bySubject *object.Index
}{
	dnsEntryKind:     {&v1alpha1.ACLDNSEntryList{}, object.NewIndex("subject", subjectsOf[*v1alpha1.ACLDNSEntry])},
	appAddressKind:   {&v1alpha1.TsuruAppAddressList{}, object.NewIndex("subject", subjectsOf[*v1alpha1.TsuruAppAddress])},
	rpaasAddressKind: {&v1alpha1.RpaasInstanceAddressList{}, object.NewIndex("subject", subjectsOf[*v1alpha1.RpaasInstanceAddress])},
}

func subjectsOf[T client.Object](obj T) []string { return []string{addressOf(obj).subject.String()} }

func listAddresses(ctx context.Context, reader client.Reader, kind addressKind, opts ...client.ListOption) (found []address, err error) {
	list, _ := addressLists[kind].empty.DeepCopyObject().(client.ObjectList)
	if err := reader.List(ctx, list, opts...); err != nil {
		return nil, err
	}
	err = meta.EachListItem(list, func(item runtime.Object) error {
		obj, _ := item.(client.Object)
		found = append(found, addressOf(obj))
		return nil
	})
	return found, err
}

// addressBook finds the address objects of one render, and notes those that have to be made.
type addressBook struct {
	reader  client.Reader
	missing []address
}

// find returns the subject's address object, which is blank if it has yet to be made. It returns nil where none will be.
func (b *addressBook) find(ctx context.Context, s subject) (*address, error) {
	found, err := listAddresses(ctx, b.reader, s.kind, addressLists[s.kind].bySubject.Has(s.String()))
	if err != nil {
		return nil, err
	}
	names := s.objectNames()
	if len(found) > 0 {
		canonical := slices.IndexFunc(found, func(a address) bool { return a.object.GetName() == names[0] })
		return &found[max(canonical, 0)], nil
	}
	if s.isWildcard() {
		return nil, nil
	}

	for _, name := range names {
		holder, err := b.holderOf(ctx, s, name)
		if err != nil || holder.subject == s {
			return &holder, err
		}
	}
	return nil, nil
}

// holderOf returns the address object of that name, and orders one for the subject if there is none.
func (b *addressBook) holderOf(ctx context.Context, s subject, name string) (address, error) {
	if at := slices.IndexFunc(b.missing, func(a address) bool { return a.subject.kind == s.kind && a.object.GetName() == name }); at >= 0 {
		return b.missing[at], nil
	}
	existing := s.newObject(name)
	if err := b.reader.Get(ctx, client.ObjectKey{Name: name}, existing); !apierrors.IsNotFound(err) {
		return addressOf(existing), err
	}
	ordered := addressOf(s.newObject(name))
	b.missing = append(b.missing, ordered)
	return ordered, nil
}
