package apply

import (
	"context"
	"fmt"
	"reflect"
	"slices"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/phaseline/phaseline/internal/engine/child"
	"github.com/phaseline/phaseline/internal/engine/outcome"
	"github.com/phaseline/phaseline/internal/kube/kubeerr"
	"github.com/phaseline/phaseline/internal/kube/object"
)

// claim sets the policy, and decides whether the live object's content is ours to write. The first workload to have
// a child keeps it.
func (s *syncer) claim(ctx context.Context) (ours bool, err error) {
	origin, claimed := s.findOrigin()
	borrows := s.want.IfExists == child.Borrow
	canCoexist := borrows || !s.Owner.Controls && (claimed || s.want.IfExists != child.Adopt)
	if err := s.checkOtherController(ctx, canCoexist); err != nil {
		return false, err
	}
	if s.displaced != nil && !borrows {
		origin, claimed = child.Made, true
	}
	policy, accepted := s.policyFor(origin, claimed)
	s.policy = policy

	writer, hasWriter, err := s.otherWriter(ctx)
	switch {
	case err != nil:
	case hasWriter && borrows && s.wasMadeToShare():
		// Otherwise the order in which the workloads came would decide whether the last one deletes it.
		s.policy = s.want.Policy
		return false, s.join(ctx, writer)
	case hasWriter && (accepted || !slices.ContainsFunc(child.PoliciesOn(s.Live), child.Policy.IsForeign)):
		return false, s.join(ctx, writer)
	case !accepted:
		err = s.refuse()
	case s.Owner.HasOrphaned(s.Live) && s.Owner.References(policy, s.want.Ref.Namespace):
		err = s.confirmOwnerExists(ctx)
	}
	return err == nil, err
}

// checkOtherController refuses an object that has another controller, unless the two can coexist or it is displaced.
func (s *syncer) checkOtherController(ctx context.Context, canCoexist bool) error {
	s.displaced = nil
	reference := s.Owner.OtherController(s.Live)
	if reference == nil {
		return nil
	}
	if schema.FromAPIVersionAndKind(reference.APIVersion, reference.Kind).GroupKind() == s.Owner.GroupKind() {
		other := s.Owner.Ref
		other.Name = reference.Name
		if other.Namespace != "" {
			other.Namespace = s.want.Ref.Namespace
		}
		found, err := s.Cluster.Identity(ctx, other)
		deleted := found == nil || found.GetUID() != reference.UID
		switch {
		case err != nil:
			return err
		case deleted && !canCoexist:
			return outcome.Wait(outcome.ReasonTerminating,
				"%s belonged to the deleted %s and has yet to be collected", s.want.Ref, other)
		case !deleted && s.want.Preempt:
			s.displaced = reference
		}
	}
	if canCoexist || s.displaced != nil {
		return nil
	}
	kind := reference.Kind
	theirs := schema.FromAPIVersionAndKind(reference.APIVersion, kind).GroupKind()
	if kind == s.Owner.Kind && theirs.Group != s.Owner.Group {
		kind = theirs.String() // It would read as a conflict with itself.
	}
	return s.conflict("is controlled by %s %s", kind, reference.Name)
}

func (s *syncer) conflict(format string, args ...any) error {
	return outcome.Stall(outcome.ReasonConflict, "%s %s", s.want.Ref, fmt.Sprintf(format, args...))
}

// otherWriter returns the other workload that writes the live object, if it still exists. Its marks outlive it
// on a child that was kept or orphaned.
func (s *syncer) otherWriter(ctx context.Context) (child.Writer, bool, error) {
	writer, signed := child.WriterOf(s.Live)
	if signed && !s.Owner.IsOfOurOperator(writer) {
		// We have no right to look for another operator's workloads.
		return writer, true, nil
	}
	displaced := s.displaced != nil || s.want.Preempt && writer.GroupKind() == s.Owner.GroupKind()
	if !signed || s.Owner.HasSigned(s.Live) || displaced || s.Departed != nil && s.Departed(writer) {
		return writer, false, nil
	}
	gvk, err := s.Cluster.AnyVersion(ctx, writer.GroupKind().WithVersion(s.Owner.Version))
	if err != nil {
		return writer, false, kubeerr.IgnoreNotServed(err)
	}
	found, err := s.Cluster.Identity(ctx, object.NewRef(gvk, writer.Key()))
	return writer, found != nil, err
}

// join adds our marks to a shared child that another workload writes, if we want the same.
func (s *syncer) join(ctx context.Context, writer child.Writer) error {
	want := s.want
	want.Policy = s.policy
	holder := writer.String()
	if !s.Owner.IsOfOurOperator(writer) {
		holder += " of the operator " + writer.Operator().String()
		s.IsServedElsewhere = writer.ID == s.Owner.ID
	}
	if s.IsServedElsewhere {
		return s.conflict("shows that the operator %s serves this workload; %s leaves it alone",
			writer.Operator(), s.Owner.Operator)
	}
	if !want.Shared {
		return s.conflict("belongs to %s", holder)
	}
	if want.Write != child.CreateOnly && !want.Matches(child.DigestOf(s.Live)) {
		return s.conflict("belongs to %s, which wants it otherwise", holder)
	}
	if s.Owner.HasMarked(s.Live, s.policy) {
		return nil
	}

	seen, owner, policy := s.Live, s.Owner, s.policy
	joined, err := s.Cluster.EditShared(ctx, seen, owner.FieldManager, func(obj *unstructured.Unstructured) bool {
		if child.IsUnchangedForSharers(seen, obj) {
			owner.Mark(obj, policy)
		}
		return false
	})
	if err == nil {
		s.Live, s.isFull, s.Action = joined, true, Updated
	}
	return err
}

// mark adds our marks to a copy of the live object, and patches any difference in metadata.
func (s *syncer) mark(ctx context.Context, marked *unstructured.Unstructured) error {
	s.Owner.Mark(marked, s.policy)
	if reflect.DeepEqual(marked.Object["metadata"], s.Live.Object["metadata"]) {
		return nil
	}
	err := s.setLive(s.Cluster.Change(ctx, s.Live, marked, s.Owner.FieldManager))
	if err == nil {
		s.Action = Updated
	}
	return err
}

// confirmOwnerExists runs before we undo what may be the garbage collector's work, since the cache may lag.
// Restoring an owner reference that an orphaning delete has removed would delete the child.
func (s *syncer) confirmOwnerExists(ctx context.Context) error {
	workload, err := s.Cluster.Fetch(ctx, s.Owner.Ref)
	if err != nil {
		return fmt.Errorf("confirm the owner of %s: %w", s.want.Ref, err)
	}
	if workload == nil || workload.GetUID() != s.Owner.UID || workload.GetDeletionTimestamp() != nil {
		return outcome.Supersede("%s is being deleted", s.Owner.Ref)
	}
	return nil
}
