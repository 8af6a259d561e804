package acl

import (
	"cmp"
	"errors"
	"slices"
	"time"

	"github.com/phaseline/phaseline/apis/extensions/v1alpha1"
)

// TsuruAppAddressReconciler reconciles TsuruAppAddresses.
type TsuruAppAddressReconciler struct {
	addressReconciler[*v1alpha1.TsuruAppAddress]
}

// NewTsuruAppAddressReconciler returns the reconciler, ready for SetupWithManager.
func NewTsuruAppAddressReconciler(options Options) *TsuruAppAddressReconciler {
	return &TsuruAppAddressReconciler{newAddressReconciler(lookupKind[*v1alpha1.TsuruAppAddress]{
		kind: appAddressKind, workers: options.Workers.AppAddress, every: options.RequeueAfter, backOff: true,
		ask:    locator{options.Tsuru, options.Resolver}.app,
		record: func(a *v1alpha1.TsuruAppAddress, answer *lookupAnswer) { recordTsuru(&a.Status, addressOf(a), answer) },
		status: func(a *v1alpha1.TsuruAppAddress) *v1alpha1.LookupStatus { return &a.Status.LookupStatus },
	})}
}

// RpaasInstanceAddressReconciler reconciles RpaasInstanceAddresses.
type RpaasInstanceAddressReconciler struct {
	addressReconciler[*v1alpha1.RpaasInstanceAddress]
}

// NewRpaasInstanceAddressReconciler returns the reconciler, ready for SetupWithManager.
func NewRpaasInstanceAddressReconciler(options Options) *RpaasInstanceAddressReconciler {
	return &RpaasInstanceAddressReconciler{newAddressReconciler(lookupKind[*v1alpha1.RpaasInstanceAddress]{
		kind: rpaasAddressKind, workers: options.Workers.RpaasAddress, every: options.RequeueAfter, backOff: true,
		ask: locator{options.Tsuru, options.Resolver}.instance,
		record: func(a *v1alpha1.RpaasInstanceAddress, answer *lookupAnswer) {
			recordTsuru(&a.Status, addressOf(a), answer)
		},
		status: func(a *v1alpha1.RpaasInstanceAddress) *v1alpha1.LookupStatus { return &a.Status.LookupStatus },
	})}
}

// recordTsuru replaces the addresses after a success, clears them when their subject is gone, and only adds to them in an outage.
func recordTsuru(status *v1alpha1.TsuruAddressStatus, before address, answer *lookupAnswer) {
	found := answer.Value
	if answer.Err != nil && !errors.Is(answer.Err, errAppNotFound) && !errors.Is(answer.Err, errInstanceNotFound) {
		found = sighting{cmp.Or(found.pool, before.pool), slices.Concat(before.ips, found.ips)}
	}
	ips := sortedSet(found.ips)
	if !slices.Equal(ips, sortedSet(status.IPs)) || answer.Err == nil && !before.ready {
		status.UpdatedAt = answer.At.UTC().Format(time.RFC3339)
	}
	status.Pool, status.IPs = found.pool, ips
}
