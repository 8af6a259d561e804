package release

import (
	"context"
	"fmt"
	"iter"
	"maps"
	"regexp"
	"slices"
	"strings"
)

// A certificate, a hash or a checksum of a Helm release cannot be made again, and another would restart its pods. So
// such a field keeps the release's value for as long as our own render of it stays the same.

// pin is a stored format.
type pin struct {
	// Ours is the digest of what we rendered at the takeover.
	Ours  string `json:"ours"`
	Value any    `json:"value"`
}

// leaf is a scalar in an object.
type leaf struct {
	path  string
	value any
	set   func(any)
}

func leavesOf(res *resource) iter.Seq[leaf] {
	return func(yield func(leaf) bool) { walkLeaves(leaf{value: res.Object}, yield) }
}

func walkLeaves(l leaf, yield func(leaf) bool) bool {
	var inner []leaf
	switch value := l.value.(type) {
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(value)) {
			inner = append(inner, leaf{l.path + "." + key, value[key], func(v any) { value[key] = v }})
		}
	case []any:
		for i, item := range value {
			inner = append(inner, leaf{fmt.Sprintf("%s[%d]", l.path, i), item, func(v any) { value[i] = v }})
		}
	default:
		return yield(l)
	}
	return !slices.ContainsFunc(inner, func(next leaf) bool { return !walkLeaves(next, yield) })
}

func valuesByPath(res *resource) map[string]any {
	values := map[string]any{}
	if res != nil {
		for l := range leavesOf(res) {
			values[l.path] = l.value
		}
	}
	return values
}

var hash = regexp.MustCompile(`^[0-9a-f]{32,}$`)

func (l leaf) isChecksum() bool {
	text, _ := l.value.(string)
	return strings.Contains(l.path, ".metadata.annotations.") && hash.MatchString(text)
}

// findPins returns the fields that differ from the release's for no cause but chance. shaken is ours with other random
// values.
func findPins(ours, shaken, theirs []*resource, isSameChart bool) map[string]pin {
	pins := map[string]pin{}
	for _, res := range ours {
		other, their := valuesByPath(find(shaken, res.id)), valuesByPath(find(theirs, res.id))
		for l := range leavesOf(res) {
			isByChance := other[l.path] != nil && other[l.path] != l.value || isSameChart && l.isChecksum()
			if isByChance && their[l.path] != nil && their[l.path] != l.value {
				pins[res.id.String()+l.path] = pin{digestOf(l.value), their[l.path]}
			}
		}
	}
	return pins
}

// applyPins reads the state only if the render has asked something, since only then can there be pins.
func (r *rendering) applyPins(ctx context.Context, resources []*resource) error {
	if len(r.drawn)+len(r.found) == 0 && r.stored == nil {
		return nil
	}
	stored, err := r.state(ctx)
	if err == nil {
		setPins(resources, stored.Pins)
	}
	return err
}

func setPins(resources []*resource, pins map[string]pin) {
	if len(pins) == 0 {
		return
	}
	var keys []func()
	keysFit := true
	for _, res := range resources {
		for l := range leavesOf(res) {
			p, isPinned := pins[res.id.String()+l.path]
			fits := isPinned && p.Ours == digestOf(l.value)
			switch {
			case isPinned && p.isPEM():
				keys, keysFit = append(keys, func() { l.set(p.value()) }), keysFit && fits
			case fits:
				l.set(p.value())
			}
		}
	}
	// A certificate is of use only with its key and its authority, so all of them go when one does.
	for _, set := range keys {
		if keysFit {
			set()
		}
	}
}

// value undoes what the way through JSON has done to an integer.
func (p pin) value() any {
	if number, isNumber := p.Value.(float64); isNumber && number == float64(int64(number)) {
		return int64(number)
	}
	return p.Value
}

func (p pin) isPEM() bool {
	text, _ := p.Value.(string)
	return strings.Contains(text+decoded(text), "-----BEGIN ")
}
