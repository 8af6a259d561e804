package overview

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/phaseline/phaseline/internal/kube/object"
)

// SharedCause is the workloads that are not ready for the same root cause.
type SharedCause struct {
	// State is Failed or Waiting.
	State State `json:"state"`
	// Group and Kind are those of the objects at fault.
	Group string `json:"group,omitempty"`
	Kind  string `json:"kind"`
	// Message has a * where theirs differ.
	Message   string      `json:"message"`
	Workloads []object.ID `json:"workloads"`

	first *Node
}

const anything = "*"

var word = regexp.MustCompile(`\*|[\w-]+(?:\.[\w-]+)*`)

// groupCauses returns the commonest cause first.
func groupCauses(workloads []*Node) (causes []*SharedCause) {
	type key struct {
		state   State
		kind    object.ID
		pattern string
	}
	groups := map[key]*SharedCause{}
	for _, w := range workloads {
		if w.State == Ready {
			continue
		}
		cause := cmp.Or(w.Cause, w.causeAmong(w.Children))
		k := key{Waiting, object.ID{Group: cause.Group, Kind: cause.Kind}, patternOf(cause.Message, w.ID, cause.ID)}
		if cause.isFailure {
			k.state = Failed
		}
		group := groups[k]
		if group == nil {
			group = &SharedCause{State: k.state, Group: cause.Group, Kind: cause.Kind, Message: cause.Message, first: w}
			groups[k] = group
			causes = append(causes, group)
		}
		group.Message = whatIsCommon(group.Message, cause.Message)
		group.Workloads = append(group.Workloads, w.ID)
	}
	slices.SortStableFunc(causes, func(a, b *SharedCause) int { return len(b.Workloads) - len(a.Workloads) })
	return causes
}

// patternOf masks what differs between workloads that have the same trouble: counts, and names that are made of their
// own. The name of an image or of a shared input stays, since another one is another cause.
func patternOf(message string, own ...object.ID) string {
	var pattern strings.Builder
	done, previous := 0, ""
	for _, at := range word.FindAllStringIndex(message, -1) {
		gap, text := message[done:at[0]], message[at[0]:at[1]]
		followsKind := gap == " " && previous != "" && unicode.IsUpper(rune(previous[0]))
		isName := followsKind || strings.HasSuffix(gap, "/") || strings.HasSuffix(gap, `"`) ||
			strings.HasPrefix(message[at[1]:], "/")
		isCount := strings.Trim(text, "0123456789") == "" && (gap == "" || strings.HasSuffix(gap, " "))
		done, previous = at[1], text
		if isCount || isName && slices.ContainsFunc(own, func(id object.ID) bool { return isMadeOf(text, id) }) {
			text = anything
		}
		pattern.WriteString(gap + text)
	}
	return pattern.String() + message[done:]
}

func isMadeOf(name string, id object.ID) bool {
	return name == id.Namespace || strings.Contains("-"+name+"-", "-"+id.Name+"-")
}

// whatIsCommon is for two messages of one pattern, which differ only in whole words.
func whatIsCommon(message, other string) string {
	words := word.FindAllString(other, -1)
	return word.ReplaceAllStringFunc(message, func(text string) string {
		isSame := len(words) > 0 && words[0] == text
		words = words[min(1, len(words)):]
		if isSame {
			return text
		}
		return anything
	})
}
