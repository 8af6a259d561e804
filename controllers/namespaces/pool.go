package namespaces

import (
	"cmp"
	"context"
	"crypto/rand"
	"fmt"
	"maps"
	"math/big"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	cloudv1 "github.com/phaseline/phaseline/apis/cloud/v1alpha1"
	"github.com/phaseline/phaseline/controllers/internal/objects"
	"github.com/phaseline/phaseline/pkg/phaseline"
)

const (
	defaultNamePrefix = "ephemeral"
	nameAlphabet      = "abcdefghijklmnopqrstuvwxyz0123456789"
	nameSuffixLength  = 6
)

type (
	poolRequest = phaseline.Request[*cloudv1.NamespacePool]
	poolPass    = phaseline.Pass[*cloudv1.NamespacePool]
)

// poolWorkload has no children, since reservations take its namespaces. Its steps share a poolState as their Facts.
type poolWorkload struct {
	phaseline.Base[*cloudv1.NamespacePool]
}

// previewPool shows one new namespace, whatever the pool's size.
func previewPool(ctx context.Context, req *poolRequest) (phaseline.Desired, error) {
	namespace := phaseline.Child{Object: newNamespace(req.Object), Write: phaseline.CreateAndForget}
	return phaseline.Desired{Children: []phaseline.Child{namespace}}, checkPool(ctx, req, req.Object)
}

func namePrefix(pool *cloudv1.NamespacePool) string {
	return cmp.Or(pool.Spec.NamePrefix, defaultNamePrefix)
}

func generateName(pool *cloudv1.NamespacePool) string {
	suffix := make([]byte, nameSuffixLength)
	for i := range suffix {
		index, _ := rand.Int(rand.Reader, big.NewInt(int64(len(nameAlphabet)))) // The system's source never fails.
		suffix[i] = nameAlphabet[index.Int64()]
	}
	return namePrefix(pool) + "-" + string(suffix)
}

func isPoolName(pool *cloudv1.NamespacePool, name string) bool {
	suffix, hasPrefix := strings.CutPrefix(name, namePrefix(pool)+"-")
	return hasPrefix && len(suffix) == nameSuffixLength && strings.Trim(suffix, nameAlphabet) == ""
}

func newNamespace(pool *cloudv1.NamespacePool) *corev1.Namespace {
	namespace := &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: generateName(pool)}}
	addToPool(namespace, pool)
	return namespace
}

func stateOf(req *poolRequest) *poolState {
	c, _ := req.Facts().(*poolState)
	return c
}

// count reads the cache, so that the pool's namespaces and reservations requeue it.
func count(ctx context.Context, pass *poolPass) error {
	c, err := readPoolState(ctx, pass, pass.Reader)
	if err != nil {
		return err
	}
	warnings := warnOfUnclaimed(c.unclaimed)
	if at := slices.IndexFunc(c.ready, hasReason(reasonSourceMissing)); at >= 0 {
		warnings = append(warnings, c.ready[at].Annotations[cloudv1.MessageAnnotation])
	}
	pass.SetWarnings(warnings)
	c.waiting, err = countWaiters(ctx, pass, c.holders)
	if err != nil {
		return err
	}
	pass.SetFacts(c)
	return nil
}

// countWaiters leaves out the holders of a namespace whose hand-over is under way.
func countWaiters(ctx context.Context, pass *poolPass, holders []metav1.OwnerReference) (int, error) {
	waiting, err := countReservations(ctx, pass.Reader, waitersByPool.Has(pass.Object.Name))
	if waiting == 0 || err != nil {
		return 0, err
	}
	for _, holder := range holders {
		r, err := objects.Find(ctx, pass.Reader, client.ObjectKey{Name: holder.Name}, &cloudv1.NamespaceReservation{})
		if err != nil {
			return 0, err
		}
		if r != nil && r.UID == holder.UID && poolNameOf(r) == pass.Object.Name && entryOf(r).isQueued(pass.Now) {
			waiting--
		}
	}
	return max(0, waiting), nil
}

// recount replaces the cached state with the API server's. Nothing is created or deleted without it.
func recount(ctx context.Context, pass *poolPass) (*poolState, error) {
	if err := pass.ConfirmCurrent(ctx); err != nil {
		return nil, err
	}
	c, err := readPoolState(ctx, pass, pass.Live())
	if err != nil {
		return nil, err
	}
	c.waiting = stateOf(pass.Request).waiting
	pass.SetFacts(c)
	return c, nil
}

// CheckReady waits until the pool has as many ready namespaces as it should.
func (poolWorkload) CheckReady(_ context.Context, req *poolRequest) error {
	c := stateOf(req)
	if len(c.ready) == c.target() {
		return nil
	}
	for _, namespace := range c.creating {
		if end, _ := lastOutcome(namespace); end.IsFailure() {
			return phaseline.Stall(end.Reason, "%s; in namespace %s", end.Message, namespace.Name)
		}
	}
	filling := fmt.Sprintf("%d of %d namespaces are ready", len(c.ready), c.target())
	if at := slices.IndexFunc(c.creating, hasReason(phaseline.ReasonProgressing)); at >= 0 {
		namespace := c.creating[at]
		filling += fmt.Sprintf("; namespace %s: %s", namespace.Name, namespace.Annotations[cloudv1.MessageAnnotation])
	} else if c.unready() == 0 && c.terminating > 0 {
		filling += "; terminating ones count towards spec.sizeLimit until they are gone"
	}
	return phaseline.Wait(reasonFilling, "%s", filling)
}

func hasReason(reason string) func(*metadata) bool {
	return func(namespace *metadata) bool { return namespace.Annotations[cloudv1.ReasonAnnotation] == reason }
}

func (poolWorkload) ReportStatus(_ context.Context, pass *poolPass) error {
	status := &pass.Object.Status
	if c := stateOf(pass.Request); c != nil {
		status.PoolCounts = cloudv1.PoolCounts{
			Ready: len(c.ready), Creating: c.unready(), Reserved: c.reserved, Waiting: c.waiting,
		}
		status.PendingProjects = slices.DeleteFunc(slices.Sorted(maps.Keys(c.projects.byName)), c.names.Has)
	}
	poolNamespaces.WithLabelValues(pass.Object.Name, "ready").Set(float64(status.Ready))
	poolNamespaces.WithLabelValues(pass.Object.Name, "creating").Set(float64(status.Creating))
	poolNamespaces.WithLabelValues(pass.Object.Name, "reserved").Set(float64(status.Reserved))
	poolWaiters.WithLabelValues(pass.Object.Name).Set(float64(status.Waiting))
	return nil
}
