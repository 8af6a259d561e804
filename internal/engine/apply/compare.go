package apply

import (
	"slices"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/structured-merge-diff/v6/fieldpath"

	"github.com/phaseline/phaseline/internal/engine/child"
	"github.com/phaseline/phaseline/internal/engine/ownership"
)

type change struct {
	desired *unstructured.Unstructured
	digest  string

	// edited are the fields that others have taken, removed or added.
	edited []fieldpath.Path
	// drift is the first of those, if the render has not changed.
	drift *Edit
	// isNewRender is set if the child was last applied from another render, or never.
	isNewRender bool
	// intact is set if only the render has changed.
	intact bool
	// predecessors and restorers are field managers whose entries have to go.
	predecessors, restorers []string
	// unwanted are the fields of other managers that have to go.
	unwanted *fieldpath.Set
}

// compare returns what the live child needs, or nil.
func (s *syncer) compare(want child.Prepared, digest string) *change {
	// This mark changes only with the render, and its absence is no drift. A new annotation would be a new generation
	// of a Deployment.
	renderedFrom := want.RenderedFrom
	want.RenderedFrom = ""
	c := &change{desired: want.Marked(s.Owner), digest: digest}
	c.predecessors, c.restorers = s.predecessors(), s.restorers()
	omitPlaceholders(c.desired, s.Live)
	child.Omit(c.desired, s.ceded)
	desired := c.desired.Object
	isSameRender := child.DigestOf(s.Live) == digest

	// Whoever sets a ceded field in an atomic list takes the list from us, so only its values can show an edit.
	c.edited = slices.DeleteFunc(s.fields.Lost(desired), func(path fieldpath.Path) bool {
		return ownership.Encloses(path, s.ceded) && s.fields.Holds(desired, path)
	})
	if isSameRender && !s.past.reordered {
		c.edited = append(c.edited, s.fields.Reordered(desired)...)
	}
	c.unwanted = s.fields.TheirsWithin(want.Exclusive, s.ceded).
		Union(s.fields.ChosenMembers(desired, c.edited, s.ceded)).
		Union(s.fields.Overrides(desired, s.ceded))
	if s.Owner.IsReferencedBy(s.Live) && !s.Owner.IsReferencedBy(c.desired) {
		c.unwanted = c.unwanted.Union(s.fields.Theirs(referencePath(s.Owner.UID)))
		if want.Policy.Origin == child.Borrowed {
			const warning = " is older than this workload: it loses its owner reference and will not be deleted"
			s.Warnings = []string{want.Ref.String() + warning}
		}
	}
	if s.displaced != nil {
		c.unwanted = c.unwanted.Union(s.fields.Theirs(referencePath(s.displaced.UID)))
	}
	for path := range c.unwanted.All() {
		c.edited = append(c.edited, path.Copy())
	}

	switch {
	case !isSameRender:
		c.isNewRender = true
		c.intact = len(c.edited)+len(c.predecessors) == 0
	case len(c.edited) > 0:
		c.drift = new(editOf(c.edited[0], s.fields))
	case len(c.predecessors)+len(c.restorers) == 0 && want.HasShardLabels(s.Owner, s.Live):
		return nil
	}
	if isSameRender {
		renderedFrom = child.RenderedFrom(s.Live)
	}
	child.SetRenderedFrom(c.desired, renderedFrom)
	return c
}

func referencePath(uid types.UID) fieldpath.Path {
	return append(ownership.Path("metadata", "ownerReferences"), fieldpath.KeyElementByFields("uid", string(uid)))
}
