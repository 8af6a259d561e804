package acl

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"time"

	"github.com/phaseline/phaseline/apis/extensions/v1alpha1"
)

const (
	// An answer stays for validDays, since a rotating name shows other addresses to other clients.
	validDays    = 7
	maxAddresses = 512
)

// ACLDNSEntryReconciler reconciles ACLDNSEntries.
type ACLDNSEntryReconciler struct {
	addressReconciler[*v1alpha1.ACLDNSEntry]
}

// NewACLDNSEntryReconciler returns the reconciler, ready for SetupWithManager.
func NewACLDNSEntryReconciler(options Options) *ACLDNSEntryReconciler {
	return &ACLDNSEntryReconciler{newAddressReconciler(lookupKind[*v1alpha1.ACLDNSEntry]{
		kind: dnsEntryKind, workers: options.Workers.DNSEntry, every: options.DNSRefresh,
		ask: func(ctx context.Context, host subject) (found sighting, err error) {
			if !host.isWildcard() {
				found.ips, err = options.Resolver.Lookup(ctx, host.name)
			}
			return found, err
		},
		record: recordDNS,
		status: func(entry *v1alpha1.ACLDNSEntry) *v1alpha1.LookupStatus { return &entry.Status.LookupStatus },
	})}
}

func recordDNS(entry *v1alpha1.ACLDNSEntry, answer *lookupAnswer) {
	if host := hostSubject(entry.Spec.Host); !isAbout(entry.Status.LookupStatus, host) || host.isWildcard() {
		entry.Status.IPs = nil
	}
	entry.Status.IPs = accumulate(entry.Status.IPs, answer)
}

// accumulate adds an answer to the known addresses, and drops the expired ones unless DNS is out. A repeated answer
// drops none either: DNS may have failed since.
func accumulate(known []v1alpha1.ACLDNSAddress, answer *lookupAnswer) (kept []v1alpha1.ACLDNSAddress) {
	outage := answer.Err != nil && !errors.Is(answer.Err, ErrNoSuchHost)
	if outage && len(answer.Value.ips) == 0 {
		return known
	}

	earlier := map[string]string{}
	for _, ip := range known {
		if address, ok := parseAddress(ip.Address); ok {
			ip.Address = address.String()
		}
		if end, err := time.Parse(time.DateOnly, ip.ValidUntil); outage || answer.Repeated || err == nil && answer.At.Before(end) {
			earlier[ip.Address] = max(earlier[ip.Address], ip.ValidUntil)
		}
	}
	renewed := answer.At.UTC().AddDate(0, 0, validDays).Format(time.DateOnly)
	for _, address := range answer.Value.ips {
		delete(earlier, address)
		kept = append(kept, v1alpha1.ACLDNSAddress{Address: address, ValidUntil: renewed})
	}

	latestFirst := slices.SortedFunc(maps.Keys(earlier), func(a, b string) int { return cmp.Or(cmp.Compare(earlier[b], earlier[a]), cmp.Compare(a, b)) })
	for _, address := range latestFirst {
		if len(kept) < maxAddresses {
			kept = append(kept, v1alpha1.ACLDNSAddress{Address: address, ValidUntil: earlier[address]})
		}
	}
	slices.SortFunc(kept, func(a, b v1alpha1.ACLDNSAddress) int { return cmp.Compare(a.Address, b.Address) })
	return kept
}
