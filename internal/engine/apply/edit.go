package apply

import (
	"context"
	"fmt"
	"strings"

	"sigs.k8s.io/structured-merge-diff/v6/fieldpath"

	"github.com/phaseline/phaseline/internal/engine/child"
	"github.com/phaseline/phaseline/internal/engine/ownership"
	"github.com/phaseline/phaseline/internal/kube/object"
)

// Edit is somebody's change to a child. A removal has no Manager, and the child's deletion no Field either.
type Edit struct {
	Field, Manager string
	// Added is set for a field that we never rendered.
	Added bool
}

func editOf(path fieldpath.Path, fields *ownership.Fields) Edit {
	return Edit{Field: strings.TrimPrefix(path.String(), "."), Manager: fields.OtherManager(path)}
}

// String completes "to repair".
func (e Edit) String() string {
	switch {
	case e.Field == "":
		return "a deletion"
	case e.Manager == "":
		return "the removal of " + e.Field
	}
	return fmt.Sprintf("an edit of %s by manager %q", e.Field, e.Manager)
}

func (e Edit) describeRepeated() string {
	switch {
	case e.Field == "":
		return "somebody keeps deleting it"
	case e.Manager == "":
		return "somebody keeps removing " + e.Field
	}
	return fmt.Sprintf("manager %q keeps changing %s", e.Manager, e.Field)
}

// leaveEdits reports drift instead of repairing it, if that is asked for. Lost marks, and fields that have only
// changed their manager, are still repaired.
func (s *syncer) leaveEdits(ctx context.Context, c *change) (left bool, err error) {
	if !s.LeavesEdits || c.drift == nil {
		return false, nil
	}
	if err := s.loadFull(ctx); err != nil {
		return false, err
	}
	live := s.Live.DeepCopy()
	child.StripMarks(live)
	desired := c.desired.DeepCopy()
	child.StripMarks(desired)
	desired.SetOwnerReferences(live.GetOwnerReferences())

	for _, path := range c.edited {
		if !ownership.Agree(live.Object, desired.Object, path) {
			s.Edits = append(s.Edits, editOf(path, s.fields))
		}
	}
	if len(s.Edits) == 0 {
		return false, nil
	}
	if err := s.mark(ctx, object.WithOwnMetadata(s.Live)); err != nil {
		return true, err
	}
	s.past.settle(s.Live, c.digest, s.Edits...)
	return true, nil
}
