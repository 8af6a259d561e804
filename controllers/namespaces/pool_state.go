package namespaces

import (
	"context"
	"slices"

	"k8s.io/apimachinery/pkg/api/validate/content"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/sets"
	"sigs.k8s.io/controller-runtime/pkg/client"

	cloudv1 "github.com/phaseline/phaseline/apis/cloud/v1alpha1"
)

// poolState sorts the namespaces of one pool by what it has to do with them, the oldest first.
type poolState struct {
	pass *poolPass
	pool *cloudv1.NamespacePool
	// names are those of all that carry the pool's label.
	names sets.Set[string]
	// holders are the reservations that own one.
	holders []metav1.OwnerReference

	ready, creating, failed, adoptable []*metadata
	// unclaimed were lent before a restore from a backup, and count as reserved.
	unclaimed []*metadata
	// newProjects have yet to get the pool's marks.
	newProjects []*metadata
	projects    *projects
	// unrequested names the Projects that count as expected, and have yet to be requested.
	unrequested []string

	// expected were requested and have not been seen. terminating includes the pool's that are not idle.
	reserved, expected, terminating, waiting int
}

func readPoolState(ctx context.Context, pass *poolPass, reader client.Reader) (*poolState, error) {
	pool := pass.Object
	c := &poolState{pass: pass, pool: pool, names: sets.New[string](), projects: projectsOf(pass)}
	// No namespace can have a label that is invalid.
	if len(content.IsLabelValue(pool.Name)) == 0 {
		namespaces, err := listNamespaces(ctx, reader, client.MatchingLabels{cloudv1.PoolLabel: pool.Name})
		if err != nil {
			return nil, err
		}
		for _, namespace := range namespaces {
			c.count(namespace)
		}
	}
	return c, c.countProjects(ctx)
}

func (c *poolState) count(namespace *metadata) {
	c.names.Insert(namespace.Name)
	switch {
	case isCopy(namespace):
	case isLent(namespace):
		c.reserved++
		c.holders = append(c.holders, *ownerOf(namespace, cloudv1.ReservationKind))
	case ownsItself(namespace):
		c.reserved++ // Its reservation is being deleted in the foreground.
	case isAdoptable(namespace) && isPoolName(c.pool, namespace.Name):
		c.adoptable = append(c.adoptable, namespace)
	case isOwnerless(namespace) && loanOf(namespace).Reservation != "":
		c.reserved++
		c.unclaimed = append(c.unclaimed, namespace)
	case !isOwnedBy(namespace, c.pool):
	case !isIdle(namespace):
		c.terminating++
	case stageOf(namespace) == cloudv1.StageReady:
		c.ready = append(c.ready, namespace)
	case stageOf(namespace) == cloudv1.StageCreating:
		c.creating = append(c.creating, namespace)
	default:
		c.failed = append(c.failed, namespace)
	}
}

// target is how many idle namespaces the pool should have.
func (c *poolState) target() int {
	size := c.pool.Spec.Size
	if limit := c.pool.Spec.SizeLimit; limit != nil {
		size = min(size, max(0, *limit)-c.reserved)
	}
	return max(0, size)
}

func (c *poolState) unready() int { return len(c.creating) + len(c.newProjects) + c.expected }

// lacking is how many namespaces may be created now.
func (c *poolState) lacking() int {
	idle := len(c.ready) + c.unready() + len(c.adoptable)
	lacking := c.target() - idle
	if limit := c.pool.Spec.SizeLimit; limit != nil {
		lacking = min(lacking, max(0, *limit)-idle-c.reserved-c.terminating-len(c.failed))
	}
	return max(0, lacking)
}

// surplus returns the namespaces above the target: those that are not ready first, and the newest before older ones.
func (c *poolState) surplus() []*metadata {
	idle := slices.Concat(c.ready, c.creating)
	return idle[min(len(idle), c.target()):]
}

func (c *poolState) mustAdoptOrDelete() bool {
	return len(c.failed)+len(c.adoptable)+len(c.newProjects)+len(c.surplus()) > 0
}

func (c *poolState) remove(namespace *metadata) {
	isRemoved := isNamed(namespace.Name)
	c.ready = slices.DeleteFunc(c.ready, isRemoved)
	c.creating = slices.DeleteFunc(c.creating, isRemoved)
	c.failed = slices.DeleteFunc(c.failed, isRemoved)
	c.terminating++
}

func isNamed(name string) func(*metadata) bool {
	return func(namespace *metadata) bool { return namespace.Name == name }
}
