package template

import (
	"crypto/rand"
	"regexp"
	"slices"

	"k8s.io/utils/lru"

	"github.com/phaseline/phaseline/internal/kube/manifest"
)

// With a placeholder for each action, most sources make the same text of a template. Parsing that takes longer than all
// the rest of a render, so it is done once for each shape that the template's conditions and loops give.

const (
	maxShapes     = 16
	maxShapeBytes = 64 << 10
)

// anchor finds a text whose aliases may make it far larger than it looks.
var anchor = regexp.MustCompile(`(^|[\s\[{,])&[^\s&]`)

// shapes has the parsed texts of one Template. They are shared: do not change them.
type shapes struct {
	prefix string
	parsed *lru.Cache
}

func newPrefix() string { return "p" + rand.Text() }

func newShapes() *shapes { return &shapes{prefix: newPrefix(), parsed: lru.New(maxShapes)} }

// newForm returns the form for an output. One that has data in its text gets a prefix that was never used before.
func (t *Template) newForm(output Output) *form {
	f := &form{blanks: map[int]int{}, fillers: map[int]filler{}, room: MaxOutput}
	isStructural := func(s Segment) bool { return slices.Contains(structural, s.Function) }
	if slices.ContainsFunc(output, isStructural) {
		f.prefix = newPrefix()
	} else {
		f.shapes = t.shapes()
		f.prefix = f.shapes.prefix
	}
	f.addAction(Segment{IsMissing: true}, nil)
	return f
}

// values parses the text of a form.
func (f *form) values(text string) ([]any, error) {
	isShape := f.shapes != nil && len(f.holes) == 0 && len(text) <= maxShapeBytes
	if isShape {
		known, _ := f.shapes.parsed.Get(text)
		if values, isKnown := known.([]any); isKnown {
			return values, nil
		}
	}
	f.locateHoles(text)
	actions := len(f.actions)
	values, err := manifest.SpelledValues([]byte(text), MaxOutput, f.mark)
	// An empty value becomes an action while it is parsed, and another form would lack that.
	if isShape && err == nil && len(f.actions) == actions && !anchor.MatchString(text) {
		f.shapes.parsed.Add(text, values)
	}
	return values, err
}
