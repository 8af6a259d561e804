package marker

import (
	"errors"
	"regexp"
	"slices"
	"sort"
	"strings"

	yaml "go.yaml.in/yaml/v3"

	"github.com/phaseline/phaseline/internal/manifest"
)

// slot is a value that a marker can stand for, and a line on which it does.
type slot struct {
	line  int
	value *yaml.Node
	// key is nil for a list's item, and for a value that is on a line below its key.
	key *yaml.Node
}

// appendSlots adds the slots beneath a node, in the order of the text.
func appendSlots(slots []slot, node *yaml.Node) []slot {
	for i, inner := range node.Content {
		switch {
		case node.Kind == yaml.SequenceNode:
			slots = append(slots, slot{line: inner.Line, value: inner})
		case node.Kind == yaml.MappingNode && i%2 == 1:
			key := node.Content[i-1]
			slots = append(slots, slot{line: key.Line, value: inner, key: key})
			if inner.Line > key.Line && !isBlock(inner) && !manifest.IsNull(inner) {
				slots = append(slots, slot{line: inner.Line, value: inner})
			}
		}
		slots = appendSlots(slots, inner)
	}
	return slots
}

func isBlock(node *yaml.Node) bool { return len(node.Content) > 0 && node.Style&yaml.FlowStyle == 0 }

// loneDash is a line that opens a list's item and leaves its content to the next.
var loneDash = regexp.MustCompile(`^\s*(-\s+)*-\s*$`)

var errNoValue = errors.New("this marker is on no value; put it after a key or a list's item, or on the line above")

// target returns the node that a field marker stands for.
func (p *parser) target(s *statement, t Type) (*yaml.Node, error) {
	n, above := s.line, s.ownLine
	if above {
		n = p.layout.pastComments(s.last)
		if p.layout[n].isBlank() || p.layout[n].isSeparator() {
			return nil, errors.New("a blank line, --- or the end of the file follows this marker; put it directly above its key, or add the argument arbitrary")
		}
	}
	at := sort.Search(len(p.slots), func(i int) bool { return p.slots[i].line >= n })
	switch code := strings.TrimSpace(p.layout[n].code); {
	case at < len(p.slots) && p.slots[at].line == n:
	case at < len(p.slots) && loneDash.MatchString(code):
		above = true
	case !above && at > 0 && p.slots[at-1].value.Kind == yaml.ScalarNode && !p.layout[n].isSeparator() && strings.Trim(code, "[]{}, ") != "":
		// The marker follows the last line of a scalar that has several.
		at--
	default:
		return nil, errNoValue
	}

	// A line such as "- key: value" has several slots.
	for p.slots[at].key == nil && isBlock(p.slots[at].value) && !takesItem(p.slots[at].value, t, above) {
		at++
	}
	if key := p.slots[at].key; key != nil && manifest.IsMergeKey(key) {
		return nil, errors.New("a marker cannot stand for <<; put it on the anchored values")
	}
	return p.slots[at].value, nil
}

// takesItem reports whether a marker is for a list's whole item, and not for the first thing in it.
func takesItem(item *yaml.Node, t Type, above bool) bool {
	if item.Kind == yaml.SequenceNode {
		return slices.Contains([]Type{StringArray, Any}, t)
	}
	return above && t == StringMap
}

// governed returns the objects that a resource marker decides on: that of its document, or of a List, the
// item that the marker is in or else all.
func (p *parser) governed(s *statement) ([]*Document, error) {
	if len(p.sections) == 0 {
		return nil, errNoObject
	}
	at := max(sort.Search(len(p.sections), func(i int) bool { return p.sections[i].start > s.line })-1, 0)
	section, n := p.sections[at], s.line
	if s.ownLine && s.line >= section.start {
		if below := p.layout[p.layout.pastComments(s.last)]; below.isSeparator() && strings.HasPrefix(below.code, "---") {
			return nil, errors.New("a resource marker directly above --- could be meant for either document; move it below the ---, or up into its own")
		}
		if next := p.layout.nextCode(s.last); p.layout[next].hasCode() && !p.layout[next].isSeparator() {
			n = next
		}
	}
	if section.isEmpty {
		return nil, errNoObject
	}
	for _, document := range slices.Backward(section.documents) {
		if document.Line <= n && n < section.itemsEnd {
			return []*Document{document}, nil
		}
	}
	return section.documents, nil
}

var errNoObject = errors.New("this resource marker is in a document that has no object; move it into one, or delete it")
