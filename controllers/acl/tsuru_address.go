package acl

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/phaseline/phaseline/apis/extensions/v1alpha1"
)

// TsuruAppAddressReconciler reconciles TsuruAppAddresses.
type TsuruAppAddressReconciler struct {
	addressReconciler[*v1alpha1.TsuruAppAddress]
}

// NewTsuruAppAddressReconciler returns the reconciler, ready for SetupWithManager.
func NewTsuruAppAddressReconciler(options Options) *TsuruAppAddressReconciler {
	status := func(a *v1alpha1.TsuruAppAddress) *v1alpha1.TsuruAddressStatus { return &a.Status }
	return &TsuruAppAddressReconciler{newTsuruReconciler(appAddressKind, options, options.Workers.AppAddress, locator.app, status)}
}

// RpaasInstanceAddressReconciler reconciles RpaasInstanceAddresses.
type RpaasInstanceAddressReconciler struct {
	addressReconciler[*v1alpha1.RpaasInstanceAddress]
}

// NewRpaasInstanceAddressReconciler returns the reconciler, ready for SetupWithManager.
func NewRpaasInstanceAddressReconciler(options Options) *RpaasInstanceAddressReconciler {
	status := func(a *v1alpha1.RpaasInstanceAddress) *v1alpha1.TsuruAddressStatus { return &a.Status }
	return &RpaasInstanceAddressReconciler{newTsuruReconciler(rpaasAddressKind, options, options.Workers.RpaasAddress, locator.instance, status)}
}

func newTsuruReconciler[T client.Object](kind addressKind, options Options, workers int,
	find func(locator, context.Context, subject) (sighting, error), status func(T) *v1alpha1.TsuruAddressStatus,
) addressReconciler[T] {
	return newAddressReconciler(lookupKind[T]{
		kind: kind, workers: workers, every: options.RequeueAfter, backOff: true,
		ask: func(ctx context.Context, s subject) (sighting, error) {
			return find(locator{options.Tsuru, options.Resolver}, ctx, s)
		},
		record: func(obj T, answer *lookupAnswer) { recordTsuru(status(obj), addressOf(obj), answer) },
		status: func(obj T) *v1alpha1.LookupStatus { return &status(obj).LookupStatus },
	})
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
