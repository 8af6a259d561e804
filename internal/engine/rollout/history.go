package rollout

import (
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/phaseline/phaseline/internal/kube/object"
)

// Render is what a workload's children were made from in one pass.
type Render struct {
	// Own changes with the workload itself. Generation is 0 for an object that has none.
	Own        string
	Generation int64
	Inputs     Inputs
	Program    Input
}

// Stored is what a process knows of the renders before its first.
type Stored struct {
	// Mark is that of a child with pods, if there is one.
	Mark Mark
	// Generation is the last that was applied, if HasGeneration says that the workload has a status to record it in.
	Generation    int64
	HasGeneration bool
}

// Pending is a change that would restart pods.
type Pending struct {
	// Digest stands for the children that would wait. It is empty if there is no such change.
	Digest string
	// IsExempt, if set, is the kind's word on whether the change is the workload's own. If it is not, and no input has
	// changed either, Self counts as its input.
	IsExempt *bool
	Self     Input
}

// History tells why a workload renders otherwise, by comparing each render with earlier ones.
type History struct {
	// last is the previous render, and applied the last one that was applied in full.
	last, applied *Render

	// The pending change: its digest, and the inputs that it comes from unless it is the workload's own.
	digest   string
	waitsFor []Change
	isOwn    bool
	// waitedFor is waitsFor in the render that has ended the wait, as after the deletion of a waiting child.
	waitedFor []Change
}

// IsNew reports whether no render has been noted yet.
func (h *History) IsNew() bool { return h.last == nil }

// IsOnlyOwnEdit reports whether a render differs from the last by an edit of the workload, and by nothing else.
func (h *History) IsOnlyOwnEdit(r Render) bool {
	if h.IsNew() {
		return false
	}
	isOwn, changes := r.since(h.last)
	return isOwn && len(changes) == 0
}

// Describe returns the Inputs of a render. Only a workload with pods needs digests.
func (h *History) Describe(read []*unstructured.Unstructured, given []Input, needsDigests bool) Inputs {
	var last Inputs
	if h.last != nil {
		last = h.last.Inputs
	}
	return last.next(read, given, needsDigests)
}

// Mark returns the Mark for a child of this render.
func (r Render) Mark() Mark {
	return Mark{Own: digest(r.Own), Program: r.Program.Revision, Inputs: r.Inputs.forMark()}
}

// since reports whether the workload has been edited since an earlier render, and which inputs have changed.
//
// Others write to a workload too, as to a source's status. So beside an input, only a new generation counts.
func (r Render) since(earlier *Render) (isOwn bool, changes []Change) {
	changes = r.Inputs.since(earlier.Inputs)
	if r.Program.Revision != earlier.Program.Revision {
		changes = append(changes, newChange(r.Program, newProgram))
	}
	isAnyModified := slices.ContainsFunc(changes, func(c Change) bool { return c.rank < cameOrWent })
	return r.Own != earlier.Own && (r.Generation != earlier.Generation || !isAnyModified), changes
}

// sinceStored is since for the first render of a process. If in doubt the change is not the workload's own, or any old
// edit would let a workload past a halt.
func (r Render) sinceStored(stored Stored) (isOwn bool, changes []Change) {
	mark := stored.Mark
	if mark.Program != "" {
		changes = r.Inputs.sinceMark(mark)
	}
	if mark.Program != "" && mark.Program != r.Program.Revision {
		changes = append(changes, newChange(r.Program, newProgram))
	}
	if stored.HasGeneration {
		return r.Generation != stored.Generation, changes
	}
	return mark.Own != "" && mark.Own != digest(r.Own) && len(changes) == 0, changes
}

// Note takes a render, and returns the inputs that its pending change has to wait for, if any.
func (h *History) Note(r Render, stored Stored, pending Pending) []Change {
	h.waitedFor = nil
	switch {
	case pending.Digest == "":
		h.waitedFor, h.waitsFor, h.isOwn = h.waitsFor, nil, false
	case pending.IsExempt != nil && *pending.IsExempt:
		h.isOwn = true
	case pending.Digest != h.digest || pending.IsExempt != nil && h.isOwn:
		h.attribute(r, stored, pending)
	}
	h.last, h.digest = &r, pending.Digest
	if h.isOwn {
		return nil
	}
	return h.waitsFor
}

// attribute finds out where a pending change comes from, when it is new or has changed again.
func (h *History) attribute(r Render, stored Stored, pending Pending) {
	var isOwn bool
	var changes []Change
	if h.IsNew() {
		isOwn, changes = r.sinceStored(stored)
	} else {
		isOwn, changes = r.since(h.last)
	}
	for i, c := range changes {
		changes[i].applied, _, _ = strings.Cut(stored.Mark.Inputs[c.key], ".")
	}
	h.waitsFor = merge(h.waitsFor, changes)
	// An input that is back at what was applied is no part of the change any more.
	remaining := slices.DeleteFunc(slices.Clone(h.waitsFor), func(c Change) bool {
		return c.rank == edited && c.Revision == c.applied
	})
	if len(remaining) > 0 {
		h.waitsFor = remaining
	}

	isUnexplained := len(h.waitsFor) == 0
	switch {
	case isUnexplained && h.IsNew() && (!isOwn || pending.IsExempt != nil):
		// Not all that makes a program is in its revision.
		h.waitsFor = []Change{newChange(r.Program, newProgram)}
	case isUnexplained && pending.IsExempt != nil:
		h.waitsFor = []Change{newChange(pending.Self, edited)}
	}
	// What is still unexplained comes from the time or from a call, which no other workload shares.
	h.isOwn = pending.IsExempt == nil && (h.isOwn || isOwn || len(h.waitsFor) == 0)
}

// Cause says why a render differs from the last that was applied. Call it after Note, if that is called.
func (h *History) Cause(r Render, stored Stored) (cause Cause) {
	var changes []Change
	if h.applied == nil {
		cause.IsOwn, changes = r.sinceStored(stored)
	} else {
		cause.IsOwn, changes = r.since(h.applied)
	}
	changes = likeliest(changes)
	if cause.IsOwn {
		isModified := func(c Change) bool { return c.rank < cameOrWent && h.applied != nil }
		changes = slices.DeleteFunc(changes, func(c Change) bool { return !isModified(c) })
	}
	for _, c := range merge(likeliest(slices.Concat(h.waitsFor, h.waitedFor)), changes) {
		if c.IsProgram {
			cause.IsProgram = true
		} else {
			cause.Inputs = append(cause.Inputs, c.ID)
		}
	}
	slices.SortFunc(cause.Inputs, object.ID.Compare)
	return cause
}

// Applied notes that a render has been applied, as far as it does not wait for a turn.
func (h *History) Applied(r Render) {
	if h.last != nil && r.isSameAs(*h.last) {
		h.applied = h.last
	} else {
		h.applied = new(r)
	}
}

func (r Render) isSameAs(other Render) bool {
	return r.Own == other.Own && r.Generation == other.Generation && r.Program == other.Program &&
		slices.Equal(r.Inputs, other.Inputs)
}
