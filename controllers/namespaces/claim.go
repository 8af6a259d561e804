package namespaces

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	cloudv1 "github.com/phaseline/phaseline/apis/cloud/v1alpha1"
	"github.com/phaseline/phaseline/pkg/phaseline"
)

// claim is done when the reservation owns a namespace, which it notes for the steps after it.
func (w reservationWorkload) claim(ctx context.Context, pass *reservationPass) error {
	r := pass.Object
	if isActive(r) {
		return checkOwned(ctx, pass)
	}
	pool, err := findPool(ctx, pass.Reader, poolNameOf(r))
	if pool == nil {
		return cmp.Or[error](err, phaseline.Supersede("pool %s has gone meanwhile", poolNameOf(r)))
	}
	p := w.queues.placeOf(entryOf(r), pass.Now, false)
	switch {
	case p.position == 0, formerNamespace(r) != "":
	case p.position == 1 && p.free > 0 && !pass.Now.Before(p.notBefore):
	case p.position <= p.free && pass.Now.Sub(r.CreationTimestamp.Time) < 2*handOverGrace:
		// It will be served in a moment, so writing a queue position would be a waste.
		return phaseline.Supersede("%s is about to be served", r.Name).After(handOverGrace / 4)
	default:
		if p.notBefore.After(pass.Now) {
			pass.RequeueAt(p.notBefore)
		}
		return w.wait(pass, pool)
	}

	namespace, err := acquire(ctx, pass, pool, p.position == 1)
	switch {
	case err != nil:
		return err
	case namespace == nil:
		return w.wait(pass, pool)
	case namespace.DeletionTimestamp != nil:
		return fmt.Errorf("namespace %s was deleted before it could be handed over", namespace.Name)
	}
	r.Status.Namespace = namespace.Name
	r.Status.Grant = grantOf(pool, r)
	r.Status.State = cloudv1.StateWaiting
	return pass.AddFinalizer(ctx)
}

// acquire returns the namespace that the reservation owns, after claiming one if need be, or nil if it has to wait.
// The cache may lag, so it reads the namespaces from the API server. A cache that shows this reservation shows all
// earlier ones too, so isFirst holds.
func acquire(ctx context.Context, pass *reservationPass, pool *cloudv1.NamespacePool, isFirst bool) (*metadata, error) {
	if err := confirmPool(ctx, pass.Live(), pool); err != nil {
		return nil, err
	}
	if err := pass.ConfirmCurrent(ctx); err != nil {
		return nil, err
	}
	namespaces, err := listNamespaces(ctx, pass.Live(), client.HasLabels{cloudv1.PoolLabel})
	if err != nil {
		return nil, err
	}
	if own := ownedBy(namespaces, pass.Object.UID); len(own) > 0 {
		return own[0], nil
	}
	awaited := entryOf(pass.Object).awaits
	if awaited == "" && !isFirst {
		return nil, nil
	}
	claimable, err := claimableAmong(ctx, pass, namespaces, awaited)
	if err != nil {
		return nil, err
	}
	free, err := oldestFree(ctx, pass, pool, claimable)
	if free == nil {
		return nil, err
	}
	if err := issueReceipt(ctx, pass, free.Name, false); err != nil {
		return nil, err
	}
	return free, pass.Update(ctx, free, func() { lend(free, pass.Object) })
}

func ownedBy(namespaces []*metadata, uid types.UID) []*metadata {
	return slices.DeleteFunc(slices.Clone(namespaces), func(namespace *metadata) bool {
		return !hasOwner(namespace, uid) || isCopy(namespace)
	})
}

// claimableAmong saves for each restored reservation the namespace that it had, and gives it no other.
func claimableAmong(
	ctx context.Context, pass *reservationPass, namespaces []*metadata, awaited string,
) (claimable []*metadata, _ error) {
	free := slices.DeleteFunc(slices.Clone(namespaces), func(namespace *metadata) bool { return !isFree(namespace) })
	if awaited != "" {
		return slices.DeleteFunc(free, func(namespace *metadata) bool { return namespace.Name != awaited }), nil
	}
	for _, namespace := range free {
		awaiting, err := countReservations(ctx, pass.Reader, restoredByNamespace.Has(namespace.Name))
		if err != nil {
			return nil, err
		}
		if awaiting == 0 {
			claimable = append(claimable, namespace)
		}
	}
	return claimable, nil
}

// confirmPool keeps a lagging cache from lending on terms that have been withdrawn.
func confirmPool(ctx context.Context, live client.Reader, cached *cloudv1.NamespacePool) error {
	pool, err := findPool(ctx, live, cached.Name)
	if err == nil && (pool == nil || pool.UID != cached.UID || pool.Generation != cached.Generation) {
		return phaseline.Supersede("pool %s has changed meanwhile", cached.Name)
	}
	return err
}

func oldestFree(
	ctx context.Context, pass *reservationPass, pool *cloudv1.NamespacePool, namespaces []*metadata,
) (*metadata, error) {
	for _, namespace := range ownedBy(namespaces, pool.UID) {
		if pool.Spec.ClowdEnvironment == nil {
			return namespace, nil
		}
		environment, err := readyEnvironment(ctx, pass.Live(), namespace.Name)
		if err != nil {
			return nil, err
		}
		if environment != nil {
			return namespace, nil
		}
		// It may recover without a change to the namespace. Reading it from the cache requeues the reservation then.
		if _, err := readyEnvironment(ctx, pass.Reader, namespace.Name); err != nil {
			return nil, err
		}
	}
	return nil, nil
}

// checkOwned checks that an active reservation still has its namespace. It never gets another.
func checkOwned(ctx context.Context, pass *reservationPass) error {
	r := pass.Object
	loss, err := lossOf(ctx, pass.Reader, r)
	if loss != "" {
		loss, err = lossOf(ctx, pass.Live(), r)
	}
	if err != nil {
		return err
	}
	if loss != "" {
		return terminate(ctx, pass, corev1.EventTypeWarning, reasonNamespaceLost,
			"Namespace "+r.Status.Namespace+" "+loss)
	}
	return pass.AddFinalizer(ctx)
}

// lossOf says how a reservation has lost its namespace, or "". The name in its status is no proof that it has one.
func lossOf(ctx context.Context, reader client.Reader, r *cloudv1.NamespaceReservation) (string, error) {
	namespace, err := findNamespace(ctx, reader, r.Status.Namespace)
	switch {
	case err != nil:
		return "", err
	case namespace == nil:
		return "is gone", nil
	case namespace.DeletionTimestamp != nil:
		return "is being deleted", nil
	case isOwnedBy(namespace, r):
		return "", nil
	case isLent(namespace):
		return "belongs to reservation " + ownerOf(namespace, cloudv1.ReservationKind).Name, nil
	}
	return "does not belong to this reservation, and is left alone", nil
}
