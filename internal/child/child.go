// Package child describes the objects that a workload wants, and turns them into exactly what is
// sent to the API server. It is pure: the operator and the offline commands share all of it.
package child

import (
	"strings"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/phaseline/phaseline/internal/object"
	"github.com/phaseline/phaseline/internal/readiness"
)

// Child is an object that should exist. With only Object set it is applied, repaired and pruned.
type Child struct {
	Object client.Object

	Policy   Policy
	IfExists IfExists

	// Wave orders the child among the others. Zero means the usual wave for its kind.
	Wave Wave
	// Await holds later waves back until this child is ready. Namespaces and CRDs always do.
	Await bool
	// After keeps the child from being created until these earlier ones are ready. It needs Desired.InOrder.
	After []object.ID
	// Ready replaces the usual readiness rule for the child's kind.
	Ready readiness.Rule

	// Recreate allows deleting the child when an immutable field has to change.
	// Claims, volumes, namespaces and CRDs are never recreated.
	Recreate bool
	// Exclusive lists subtrees in which a field added by anybody else is drift.
	Exclusive []Path
	// Ceded lists fields that belong to another controller, such as an autoscaler's spec.replicas.
	// The rendered value is used only to create the child.
	Ceded []Path
	// KeepStatus sends the rendered status, for a kind that has no status subresource.
	KeepStatus bool
	// Evolves says that the child is rendered from its own state or from the clock, and so may change although no input has.
	Evolves bool
	// Urgent is for a child that is unsafe while it is wrong. However often a repair is undone, the next comes within a second.
	Urgent bool
	// Paced, if set, has changes to the child wait for the kind's rollout limiter, and is what messages call it.
	Paced string
	// Exempt lets this change of a Paced child go ahead, as the rotation of a key has to.
	Exempt bool

	// Fault says why the child could not be made. It is then held, and its siblings go ahead.
	Fault error
}

// Path leads through nested maps to a field.
type Path []string

func (p Path) String() string { return strings.Join(p, ".") }

// Policy says what the engine does with a child. It is stored on the child, since it is needed again
// when the child is no longer rendered.
type Policy string

const (
	// Managed is applied, repaired and pruned. It is the default.
	Managed Policy = "managed"
	// PruneWhenReady is Managed, but outlives its removal until all other children are ready.
	PruneWhenReady Policy = "prune-when-ready"
	// Detached is Managed, but gets no owner reference and calls for no finalizer: something else ends it with its workload.
	Detached Policy = "detached"
	// Unowned is applied and repaired, but has no owner reference and is never deleted.
	Unowned Policy = "unowned"
	// Borrowed is Unowned, and loses our labels and annotations when it is no longer wanted.
	Borrowed Policy = "borrowed"
	// Shared may be wanted, identically, by several workloads, and is deleted with the last.
	Shared Policy = "shared"
	// Adopted is Shared, for a child of a part that an earlier operator made.
	Adopted Policy = "adopted"
	// CreateOnly is made if it is absent, and then left alone for good.
	CreateOnly Policy = "create-only"
	// Held is neither applied nor pruned. Only the identity of its Object matters.
	Held Policy = "held"
)

// IfExists says what to do with an object that has the child's name and belongs to no workload.
type IfExists int

const (
	// Refuse leaves it alone and reports a conflict. It is the default for children that can be deleted.
	Refuse IfExists = iota
	// Adopt makes it a child like any other.
	Adopt
	// Borrow gives it the policy Borrowed, whatever the policy would be for an object that we made.
	Borrow
	// Update gives it the policy Unowned. It is for the children of parts.
	Update
)
