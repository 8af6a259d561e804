package release

import (
	"context"
	"encoding/base64"
	"fmt"
	"iter"
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/phaseline/phaseline/internal/kube/object"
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

// findPins notes the fields that differ from the release's for no cause but chance. shaken is ours with other random
// values.
func (s *state) findPins(ours, shaken, theirs []*resource, isSameChart bool) {
	s.Pins, s.Replacements = map[string]pin{}, map[string]string{}
	for _, res := range ours {
		other, their := valuesByPath(find(shaken, res.id)), valuesByPath(find(theirs, res.id))
		for l := range leavesOf(res) {
			isByChance := other[l.path] != nil && other[l.path] != l.value || isSameChart && l.isChecksum()
			if !isByChance || their[l.path] == nil || their[l.path] == l.value {
				continue
			}
			found := pin{digestOf(l.value), their[l.path]}
			s.Pins[res.id.String()+l.path] = found
			if !l.isChecksum() && !found.isPEM() {
				s.findReplacements(res.plain(l, l.value), res.plain(l, other[l.path]), res.plain(l, found.Value))
			}
		}
	}
}

// minReplaced is the shortest text that cannot stand elsewhere by accident.
const minReplaced = 8

// findReplacements notes the part of each line in which all three differ. That is a password which the chart has cut or
// hashed, and it has to outlast an edit of the text around it.
func (s *state) findReplacements(ours, shaken, theirs string) {
	a, b, t := strings.Split(ours, "\n"), strings.Split(shaken, "\n"), strings.Split(theirs, "\n")
	for i := 0; i < len(a) && len(a) == len(b) && len(a) == len(t); i++ {
		own, other, their := a[i], b[i], t[i]
		for min(len(own), len(other), len(their)) > 0 && own[0] == other[0] && own[0] == their[0] {
			own, other, their = own[1:], other[1:], their[1:]
		}
		for own != "" && strings.HasSuffix(other, own[len(own)-1:]) && strings.HasSuffix(their, own[len(own)-1:]) {
			own, other, their = own[:len(own)-1], other[:len(other)-1], their[:len(their)-1]
		}
		if len(own) >= minReplaced && own != other && utf8.ValidString(own+their) {
			s.Replacements[own] = their
		}
	}
}

func (res *resource) isEncoded(l leaf) bool {
	return res.id.GroupKind() == object.Secret && strings.HasPrefix(l.path, ".data.")
}

// plain returns the text of a value in the place of a leaf, or "".
func (res *resource) plain(l leaf, value any) string {
	text, _ := value.(string)
	if res.isEncoded(l) {
		return decoded(text)
	}
	return text
}

// applyPins reads the state only if the render has asked something, since only then can there be pins.
func (r *rendering) applyPins(ctx context.Context, resources []*resource) error {
	if len(r.drawn)+len(r.found) == 0 && r.stored == nil {
		return nil
	}
	stored, err := r.state(ctx)
	if err != nil {
		return err
	}
	for _, theirs := range stored.Replacements {
		r.conceal(theirs)
	}
	stored.setPins(resources)
	return nil
}

func (s *state) setPins(resources []*resource) {
	if len(s.Pins) == 0 {
		return
	}
	var keys []func()
	keysFit := true
	for _, res := range resources {
		for l := range leavesOf(res) {
			p, isPinned := s.Pins[res.id.String()+l.path]
			fits := isPinned && p.Ours == digestOf(l.value)
			switch {
			case isPinned && p.isPEM():
				keys, keysFit = append(keys, func() { l.set(p.value()) }), keysFit && fits
			case fits:
				l.set(p.value())
			default:
				s.replaceIn(res, l)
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

func (s *state) replaceIn(res *resource, l leaf) {
	before := res.plain(l, l.value)
	after := before
	for _, own := range slices.Sorted(maps.Keys(s.Replacements)) {
		after = strings.ReplaceAll(after, own, s.Replacements[own])
	}
	switch {
	case after == before:
	case res.isEncoded(l):
		l.set(base64.StdEncoding.EncodeToString([]byte(after)))
	default:
		l.set(after)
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
