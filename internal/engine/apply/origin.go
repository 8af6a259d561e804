package apply

import (
	"cmp"
	"context"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/phaseline/phaseline/internal/engine/child"
	"github.com/phaseline/phaseline/internal/kube/object"
)

// findOrigin says where the live object came from, or that the workload has no claim to it.
// A label alone is no claim, since other controllers copy labels.
func (s *syncer) findOrigin() (origin child.Origin, claimed bool) {
	owner, live := s.Owner, s.Live
	wrote := owner.Wrote(live)
	theirs, hasPolicy := child.LastPolicyOn(live)
	switch {
	case owner.Tracks(live) && (wrote || owner.HasSigned(live)):
		return owner.PolicyOf(live).Origin, true
	case wrote && hasPolicy:
		// Another workload of this controller has or had the object. What it has kept is still its own.
		isFree := theirs.OnRemove != child.Keep || owner.MayTakeKept(s.want, live)
		return theirs.Origin, isFree && !theirs.IsForeign()
	case wrote && child.DigestOf(live) == s.want.Digest():
		return child.Made, true
	case !owner.Controls && owner.IsNamedBy(live):
		return child.Inherited, true
	case !owner.Controls:
		// Without our labels or a controller reference, nothing proves that the object is ours to delete.
		return child.Updated, wrote && owner.HasSigned(live)
	case s.want.IfExists == child.Borrow:
		// An earlier operator put its owner reference on objects that it merely found.
		mayBeFound := owner.OtherController(live) != nil || owner.IsYoungerThan(live)
		return child.Made, owner.IsReferencedBy(live) && !mayBeFound
	}
	isOurs := owner.IsReferencedBy(live) || wrote && owner.HasSigned(live)
	return child.Made, isOurs || s.preemptsOrphan() || s.isInherited()
}

// isInherited reports whether the live object has the annotations by which the child knows another tool's work.
func (s *syncer) isInherited() bool {
	for key, value := range s.want.Inherits {
		if object.Annotations.Get(s.Live, key) != value {
			return false
		}
	}
	return len(s.want.Inherits) > 0
}

// wasMadeToShare reports whether one of the operator's controllers has made the live object, as a shared child.
func (s *syncer) wasMadeToShare() bool {
	isOurs := func(entry metav1.ManagedFieldsEntry) bool {
		return child.IsSameOperator(entry.Manager, s.Owner.FieldManager)
	}
	isOtherwise := func(policy child.Policy) bool { return !policy.Shared || policy.IsForeign() }
	policies := child.PoliciesOn(s.Live)
	return s.want.Shared && len(policies) > 0 && !slices.ContainsFunc(policies, isOtherwise) &&
		slices.ContainsFunc(object.Managers(s.Live), isOurs)
}

// preemptsOrphan reports whether the child preempts, and an earlier workload of the same kind made the live object.
func (s *syncer) preemptsOrphan() bool {
	isFormer := func(entry metav1.ManagedFieldsEntry) bool { return slices.Contains(s.FormerManagers, entry.Manager) }
	return s.want.Preempt && (s.Owner.Wrote(s.Live) || slices.ContainsFunc(object.Managers(s.Live), isFormer))
}

// policyFor returns the policy that the live object is to have, or false if it is a conflict.
func (s *syncer) policyFor(origin child.Origin, claimed bool) (child.Policy, bool) {
	policy := s.want.Policy
	if claimed && !policy.With(origin).IsForeign() {
		return policy.With(origin), true
	}
	switch s.want.IfExists {
	case child.Borrow:
		return policy.With(child.Borrowed), true
	case child.Update:
		return policy.With(child.Updated), true
	case child.Adopt, child.Refuse:
		return policy, s.want.IfExists == child.Adopt
	default:
		if claimed {
			policy = policy.With(origin)
		}
		return policy, claimed
	}
}

func (s *syncer) refuse() error {
	s.Refused = true
	if slices.ContainsFunc(child.PoliciesOn(s.Live), func(p child.Policy) bool { return p.OnRemove == child.Keep }) {
		return s.conflict("already exists, and was kept for another workload")
	}
	return s.conflict("already exists and is not a child of this workload")
}

// CheckConflict returns the conflict that Sync would report with somebody else's object. It writes nothing.
func (a *Applier) CheckConflict(ctx context.Context, want child.Prepared) Result {
	if !want.IfExists.Refuses() || want.Write == child.Hold || want.Write == child.CreateAndForget {
		return Result{}
	}
	// Sync will report a read that fails, and meet the conflict that a lagging cache hides.
	live, err := a.Cluster.Child(ctx, want.Ref)
	if live == nil && err == nil {
		if isTaken, err := a.Cluster.IsTaken(ctx, want.Ref); isTaken || err != nil {
			live, _ = a.Cluster.Fetch(ctx, want.Ref)
		}
	}
	if live == nil {
		return Result{}
	}
	s := &syncer{Applier: a, want: want, Result: Result{Live: live}}
	_, isSigned := child.WriterOf(live)
	if _, accepted := s.policyFor(s.findOrigin()); accepted || isSigned {
		return Result{}
	}
	s.Err = cmp.Or(a.Cluster.AwaitUnlabelled(ctx, live), s.refuse())
	return s.Result
}

// Find returns the object that has a child's name, labelled or not, or nil.
func (a *Applier) Find(ctx context.Context, want child.Prepared) (*unstructured.Unstructured, error) {
	if live, err := a.Cluster.Child(ctx, want.Ref); live != nil || err != nil {
		return live, err
	}
	return a.Cluster.Fetch(ctx, want.Ref)
}
