// Package redact keeps the values of Secrets, and the text that was made of them, out of messages.
package redact

import (
	"cmp"
	"encoding/base64"
	"encoding/json"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
	"sync"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/phaseline/phaseline/internal/kube/object"
)

const (
	// Mask stands in the place of a value.
	Mask = "***"
	// MinBareLength is the length from which a value is masked wherever it stands. A shorter one is masked only in
	// quotes or by itself, or it would blot out parts of ordinary words.
	MinBareLength = 4
	// minTaintLength is the length from which a value taints any text that contains it.
	minTaintLength = 8
)

// Secrets is the set of values that one pass has read, rendered or derived. The zero value is empty.
type Secrets struct {
	mu sync.Mutex
	// read are those of Secrets, and derived the others.
	read, derived sets.Set[string]
	// encoded are the values that Learn has decoded. Hundreds of copies of a Secret have the same.
	encoded sets.Set[string]
}

// Learn adds the values of obj, if it is a Secret.
func (s *Secrets) Learn(obj *unstructured.Unstructured) {
	if obj.GroupVersionKind().GroupKind() != object.Secret {
		return
	}

	s.mu.Lock()
	defer s.mu.Unlock()
	for _, value := range object.Field[map[string]any](obj.Object, "data") {
		encoded, _ := value.(string)
		if s.encoded.Has(encoded) {
			continue
		}
		add(&s.encoded, encoded)
		add(&s.read, encoded)
		if decoded, err := base64.StdEncoding.DecodeString(encoded); err == nil {
			add(&s.read, string(decoded))
		}
	}
}

// LearnDerived adds a text that was made of a Secret's value, or for one.
func (s *Secrets) LearnDerived(text string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	add(&s.derived, text)
}

// LearnFrom adds all that another set knows.
func (s *Secrets) LearnFrom(other *Secrets) {
	other.mu.Lock()
	read, derived := maps.Clone(other.read), maps.Clone(other.derived)
	other.mu.Unlock()

	s.mu.Lock()
	defer s.mu.Unlock()
	s.read = s.read.Union(read)
	s.derived = s.derived.Union(derived)
}

func add(set *sets.Set[string], value string) {
	trimmed := strings.TrimSpace(value)
	if trimmed == "" {
		return
	}
	if *set == nil {
		*set = sets.New[string]()
	}
	set.Insert(value, trimmed)
}

// IsEmpty reports whether there is nothing to mask. It is true of nil.
func (s *Secrets) IsEmpty() bool {
	if s == nil {
		return true
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	return len(s.read)+len(s.derived) == 0
}

// Has reports whether text is one of the values.
func (s *Secrets) Has(text string) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.read.Has(text) || s.derived.Has(text)
}

// Taints reports whether what a function makes of text has to be masked too.
func (s *Secrets) Taints(text string) bool {
	if s.Has(text) {
		return true
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	for value := range s.read {
		if len(value) >= minTaintLength && strings.Contains(text, value) {
			return true
		}
	}
	return false
}

// HasPart reports whether text is a part of one of the values.
func (s *Secrets) HasPart(text string) bool {
	return slices.ContainsFunc(s.upTo(math.MaxInt), func(value string) bool { return strings.Contains(value, text) })
}

// Mask returns text without the values, whether they stand in it plain, escaped or in base64.
func (s *Secrets) Mask(text string) string {
	for _, form := range formsOf(s.upTo(len(text))) {
		text = strings.ReplaceAll(text, form, Mask)
	}
	return text
}

// Masker is Mask for many texts. It knows the values so far.
func (s *Secrets) Masker() *strings.Replacer {
	var pairs []string
	for _, form := range formsOf(s.upTo(math.MaxInt)) {
		pairs = append(pairs, form, Mask)
	}
	return strings.NewReplacer(pairs...)
}

func (s *Secrets) upTo(length int) (values []string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, set := range []sets.Set[string]{s.read, s.derived} {
		for value := range set {
			if len(value) <= length {
				values = append(values, value)
			}
		}
	}
	return values
}

// formsOf returns the ways in which the values may stand in a message, the longest first.
func formsOf(values []string) (forms []string) {
	for _, value := range values {
		quoted := strconv.Quote(value)
		if len(value) < MinBareLength {
			forms = append(forms, quoted)
			continue
		}
		inJSON, _ := json.Marshal(value) // A string always encodes.
		forms = append(forms, value, quoted[1:len(quoted)-1], string(inJSON[1:len(inJSON)-1]))
	}
	slices.SortFunc(forms, func(a, b string) int { return cmp.Or(len(b)-len(a), cmp.Compare(a, b)) })
	return slices.Compact(forms)
}
