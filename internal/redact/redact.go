// Package redact keeps the values of Secrets out of messages.
package redact

import (
	"cmp"
	"encoding/base64"
	"maps"
	"slices"
	"strconv"
	"strings"
	"sync"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/phaseline/phaseline/internal/object"
)

const (
	// Mask stands in the place of a value.
	Mask = "***"
	// A shorter value is masked only in quotes, or it would blot out parts of ordinary words.
	minBareLength = 4
)

// Secrets is the set of values that one pass has read or rendered. The zero value is empty.
type Secrets struct {
	mu    sync.Mutex
	forms map[string]struct{}
}

// Learn adds the values of obj, if it is a Secret.
func (s *Secrets) Learn(obj *unstructured.Unstructured) {
	if obj.GroupVersionKind().GroupKind() != object.Secret {
		return
	}
	data, _ := obj.Object["data"].(map[string]any)

	s.mu.Lock()
	defer s.mu.Unlock()
	if s.forms == nil {
		s.forms = map[string]struct{}{}
	}
	for _, value := range data {
		encoded, _ := value.(string)
		s.add(encoded)
		if decoded, err := base64.StdEncoding.DecodeString(encoded); err == nil {
			s.add(string(decoded))
			s.add(strings.TrimSpace(string(decoded)))
		}
	}
}

func (s *Secrets) add(value string) {
	quoted := strconv.Quote(value)
	switch {
	case len(value) >= minBareLength:
		s.forms[value] = struct{}{}
		s.forms[quoted[1:len(quoted)-1]] = struct{}{}
	case value != "":
		s.forms[quoted] = struct{}{}
	}
}

// Mask returns text without the values, whether they stand in it plain, escaped or in base64.
func (s *Secrets) Mask(text string) string {
	for _, form := range s.longestFirst() {
		text = strings.ReplaceAll(text, form, Mask)
	}
	return text
}

// Masker is Mask for many texts. It knows the values so far.
func (s *Secrets) Masker() *strings.Replacer {
	var pairs []string
	for _, form := range s.longestFirst() {
		pairs = append(pairs, form, Mask)
	}
	return strings.NewReplacer(pairs...)
}

func (s *Secrets) longestFirst() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.SortedFunc(maps.Keys(s.forms), func(a, b string) int { return cmp.Or(len(b)-len(a), cmp.Compare(a, b)) })
}
