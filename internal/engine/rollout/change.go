package rollout

import (
	"slices"
	"strings"
)

// Change is an input that is not as it was.
type Change struct {
	Input
	key  inputKey
	rank rank
	// applied is the revision that the workload's children were made from, if that is known.
	applied string
}

// rank says how likely a Change is to be the cause of a new render, if there are several. The lowest is the likeliest.
type rank int

const (
	newProgram rank = iota
	edited
	statusChanged
	// cameOrWent is the least likely, since an edit often makes a render read other objects.
	cameOrWent
)

func newChange(in Input, r rank) Change { return Change{Input: in, key: in.key(), rank: r} }

// id tells the change from others of the same input.
func (c Change) id() string {
	if c.rank == statusChanged {
		return digest(c.Revision, c.statusRevision)
	}
	return c.Revision
}

// since returns what differs from an earlier render of this process.
func (all Inputs) since(earlier Inputs) (changes []Change) {
	if slices.Equal(all, earlier) {
		return nil
	}
	for _, handle := range all {
		in := handle.Value()
		switch was, wasRead := earlier.find(in.ID); {
		case !wasRead:
			changes = append(changes, newChange(in, cameOrWent))
		case was.isDigested != in.isDigested && was.ResourceVersion == in.ResourceVersion:
		case was.Revision != in.Revision:
			changes = append(changes, newChange(in, edited))
		case was.statusRevision != in.statusRevision:
			changes = append(changes, newChange(in, statusChanged))
		}
	}
	for _, handle := range earlier {
		if _, isRead := all.find(handle.Value().ID); !isRead {
			gone := Input{Ref: handle.Value().Ref, Revision: digest()}
			changes = append(changes, newChange(gone, cameOrWent))
		}
	}
	return changes
}

// sinceMark returns what differs from the render that a child was applied from. A Mark does not name its inputs, so
// one that has gone is not among them.
func (all Inputs) sinceMark(mark Mark) (changes []Change) {
	for _, handle := range all {
		change := newChange(handle.Value(), cameOrWent)
		stored, wasRead := mark.Inputs[change.key]
		revision, statusRevision, _ := strings.Cut(stored, ".")
		switch {
		case !wasRead && len(mark.Inputs) == maxMarkedInputs:
			continue
		case !wasRead:
		case revision != change.Revision:
			change.rank = edited
		case statusRevision != change.statusRevision:
			change.rank = statusChanged
		default:
			continue
		}
		changes = append(changes, change)
	}
	return changes
}

// likeliest returns the changes of the lowest rank.
func likeliest(changes []Change) []Change {
	lowest := cameOrWent
	for _, c := range changes {
		lowest = min(lowest, c.rank)
	}
	return slices.DeleteFunc(slices.Clone(changes), func(c Change) bool { return c.rank > lowest })
}

// merge returns the earlier changes with the later ones, which replace those of the same input.
func merge(earlier, later []Change) []Change {
	merged := slices.Clone(earlier)
	for _, c := range later {
		if at := indexOf(merged, c.key); at >= 0 {
			merged[at] = c
		} else {
			merged = append(merged, c)
		}
	}
	return merged
}

func indexOf(changes []Change, key inputKey) int {
	return slices.IndexFunc(changes, func(c Change) bool { return c.key == key })
}
