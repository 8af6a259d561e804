package apply

import (
	"context"
	"fmt"
	"maps"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/phaseline/phaseline/internal/child"
	"github.com/phaseline/phaseline/internal/cluster"
	"github.com/phaseline/phaseline/internal/object"
	"github.com/phaseline/phaseline/internal/outcome"
)

// claim decides whether the live object's content is ours to write, and under which policy.
// The first workload to have a child keeps it.
func (s *syncer) claim(ctx context.Context) (want child.Planned, ours bool, err error) {
	want = s.want
	if s.Owner.IsPart() {
		if want.Policy, err = s.inherit(); err != nil {
			return want, false, err
		}
	}
	leavesOwnerAlone := s.Owner.IsPart() || want.IfExists == child.Borrow || want.Policy == child.Unowned || want.Policy == child.Borrowed
	if err := s.meetRival(ctx, leavesOwnerAlone); err != nil {
		return want, false, err
	}

	writer, signed := child.WriterOf(s.Live)
	if s.ousted == nil && (signed && !s.Owner.HasSigned(s.Live) || s.Owner.PolicyOf(s.Live) == "" && s.Owner.HasOtherOwners(s.Live)) {
		alive, err := s.exists(ctx, writer.ID, signed && (s.Departed == nil || !s.Departed(writer)))
		if err != nil {
			return want, false, err
		}
		if alive {
			return want, false, s.join(ctx, want, writer)
		}
	}

	referenced := s.Owner.IsReferencedBy(s.Live)
	tracked := s.Owner.PolicyOf(s.Live) != "" || s.Owner.Wrote(s.Live) && (signed || s.Owner.HasOtherOwners(s.Live))
	switch {
	case want.IfExists == child.Borrow && !s.wasMadeByOwner():
		want.Policy = child.Borrowed
	case want.IfExists == child.Refuse && !leavesOwnerAlone && !referenced && !tracked:
		return want, false, alreadyExists(want.Ref)
	}
	if tracked && !referenced && s.Owner.Owns(want.Policy) && s.Owner.CanReference(want.Ref.Namespace) {
		err = s.confirmOwnerLives(ctx)
	}
	return want, err == nil, err
}

func alreadyExists(ref object.Ref) error {
	return outcome.Stall(outcome.ReasonConflict, "%s already exists and is not a child of this workload", ref)
}

// wasMadeByOwner errs towards no: a wrong yes deletes somebody's namespace.
func (s *syncer) wasMadeByOwner() bool {
	policy := s.Owner.PolicyOf(s.Live)
	marked := policy != "" && s.Owner.Wrote(s.Live) || s.Owner.IsReferencedBy(s.Live)
	return marked && policy != child.Borrowed && s.Owner.Rival(s.Live) == nil && !s.Owner.IsYoungerThan(s.Live)
}

// meetRival deals with another controller of the live object. A tolerant child can live beside one.
func (s *syncer) meetRival(ctx context.Context, tolerant bool) error {
	s.ousted = nil
	reference := s.Owner.Rival(s.Live)
	if reference == nil {
		return nil
	}
	if schema.FromAPIVersionAndKind(reference.APIVersion, reference.Kind).GroupKind() == s.Owner.GroupKind() {
		rival := s.Owner.Ref
		rival.Name = reference.Name
		if rival.Namespace != "" {
			rival.Namespace = s.want.Ref.Namespace
		}
		found, err := s.Cluster.Identity(ctx, rival)
		switch deleted := found == nil || found.GetUID() != reference.UID; {
		case err != nil:
			return err
		case deleted && !tolerant:
			return outcome.Wait(outcome.ReasonTerminating, "%s belonged to the deleted %s and has yet to be collected", s.want.Ref, rival)
		case !deleted && s.Sole:
			s.ousted = reference
		}
	}
	if tolerant || s.ousted != nil {
		return nil
	}
	return outcome.Stall(outcome.ReasonConflict, "%s is controlled by %s %s", s.want.Ref, reference.Kind, reference.Name)
}

// exists reports whether the workload that signed a child is still there. Its marks outlive it when its
// children were orphaned or its finalizer was removed by hand.
func (s *syncer) exists(ctx context.Context, writer object.ID, signed bool) (bool, error) {
	if !signed {
		return false, nil
	}
	gvk, err := s.Cluster.AnyVersion(ctx, writer.GroupKind().WithVersion(s.Owner.Version))
	if cluster.IsNotServed(err) {
		return false, nil
	}
	if err != nil {
		return false, err
	}
	found, err := s.Cluster.Identity(ctx, object.NewRef(gvk, writer.Key()))
	return found != nil, err
}

// join adds our marks to a shared child that another workload writes, if we want the same.
func (s *syncer) join(ctx context.Context, want child.Planned, writer child.Writer) error {
	if want.Policy != child.Shared && !s.Owner.IsPart() {
		return outcome.Stall(outcome.ReasonConflict, "%s belongs to %s", want.Ref, writer)
	}
	if child.DigestOf(s.Live) != want.Digest() {
		return outcome.Stall(outcome.ReasonConflict, "%s belongs to %s, which wants it otherwise", want.Ref, writer)
	}
	return s.mark(ctx, want.Policy)
}

// mark gives the live object the labels by which it is found, and leaves its content alone.
func (s *syncer) mark(ctx context.Context, policy child.Policy) error {
	marked := s.Live.DeepCopy()
	if s.Owner.Mark(marked, policy); maps.Equal(marked.GetLabels(), s.Live.GetLabels()) {
		return nil
	}
	marked, err := s.Cluster.Change(ctx, s.Live, marked, s.Owner.FieldManager)
	if err == nil {
		s.Live, s.Action = marked, Updated
	}
	return err
}

// confirmOwnerLives runs before a removed owner reference is put back. The garbage collector removes them
// for an orphaning delete, which our cache may not show yet; putting one back would delete the child.
func (s *syncer) confirmOwnerLives(ctx context.Context) error {
	if !s.Owner.Owns(s.Owner.PolicyOf(s.Live)) {
		return nil
	}
	workload, err := s.Cluster.Fetch(ctx, s.Owner.Ref)
	if err != nil {
		return fmt.Errorf("confirm the owner of %s: %w", s.want.Ref, err)
	}
	if workload == nil || workload.GetUID() != s.Owner.UID || workload.GetDeletionTimestamp() != nil {
		return outcome.Supersede("%s is being deleted", s.Owner.Ref)
	}
	return nil
}
