package release

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/base64"
	"fmt"
	"io"
	"maps"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/phaseline/phaseline/internal/chart"
)

// minSample is the shortest random text that is searched for. A shorter one may be there by accident.
const minSample = 4

// sample is a draw with a value that stands in for it.
type sample struct {
	chart.Draw
	value string
}

// recoverDraws finds the random texts of a Helm release in its objects, and stores them as the workload's own.
// It renders as for an install, with samples, and looks at what the release has in their places.
func (r *rendering) recoverDraws(ctx context.Context, theirs []*resource) (map[string]string, error) {
	absent, samples := pretence{}, map[string]sample{}
	for _, res := range theirs {
		absent[res.id] = map[string]any{}
	}
	drawSample := func(_ context.Context, d chart.Draw) (_ string, err error) {
		if _, isDrawn := samples[d.Name]; !isDrawn && d.Kind == chart.Text {
			drawn := sample{Draw: d}
			drawn.value, err = d.Make(rand.Reader)
			samples[d.Name] = drawn
		}
		return samples[d.Name].value, err
	}
	ours, err := r.resourcesOf(ctx, chart.Input{Values: r.values}, oracle{r.lookupWith(absent), drawSample})
	if err != nil {
		return nil, err
	}

	f := &finder{samples: samples, recovered: map[string]string{}}
	for _, res := range ours {
		f.searchResource(res, theirs)
	}
	for name, value := range f.recovered {
		d := samples[name].Draw
		d.Make = func(io.Reader) (string, error) { return value, nil }
		d.Fits = func(stored string) bool { return stored == value }
		if _, err := r.draw(ctx, d); err != nil {
			return nil, err
		}
	}
	return f.recovered, nil
}

// drawAnew returns a draw that gives another value for all but the recovered ones.
func (r *rendering) drawAnew(recovered map[string]string) func(context.Context, chart.Draw) (string, error) {
	return func(_ context.Context, d chart.Draw) (string, error) {
		if drawn, err := time.Parse(time.RFC3339Nano, r.drawn[d.Name]); err == nil {
			// Each part of the date and of the time is another.
			return drawn.AddDate(1, 1, 1).Add(time.Hour + time.Minute + time.Second).Format(time.RFC3339Nano), nil
		}
		return recovered[d.Name], nil
	}
}

// finder collects the values that stand where samples do.
type finder struct {
	samples   map[string]sample
	recovered map[string]string
}

func (f *finder) searchResource(res *resource, theirs []*resource) {
	counterpart := find(theirs, res.id)
	for _, candidate := range theirs {
		// The name may be random too.
		isOfKind := candidate.id.GroupKind() == res.id.GroupKind()
		if counterpart == nil && isOfKind && f.match(res.id.Name, candidate.id.Name) {
			counterpart = candidate
		}
	}
	if counterpart == nil {
		return
	}
	values := valuesByPath(counterpart)
	for l := range leavesOf(res) {
		ours, _ := l.value.(string)
		their, _ := values[l.path].(string)
		f.searchText(ours, their)
		f.searchText(decoded(ours), decoded(their))
	}
}

// decoded returns "" for what is no base64.
func decoded(text string) string {
	plain, err := base64.StdEncoding.DecodeString(text)
	if err != nil {
		return ""
	}
	return string(plain)
}

// searchText goes line by line if the texts differ otherwise too.
func (f *finder) searchText(ours, theirs string) {
	if f.match(ours, theirs) || !strings.Contains(ours, "\n") {
		return
	}
	lines := slices.Collect(strings.Lines(theirs))
	for line := range strings.Lines(ours) {
		f.match(line, lines...)
	}
}

// match reports whether one of their texts is ours with other values in the place of its samples, and notes those.
func (f *finder) match(ours string, theirs ...string) bool {
	pattern, names := f.patternOf(ours)
	if pattern == nil {
		return false
	}
	for _, text := range theirs {
		found := pattern.FindStringSubmatch(text)
		if found == nil && text != "" && ours == f.samples[names[0]].value {
			// A password that was given to Helm may have any length.
			found = []string{text, text}
		}
		if found == nil {
			continue
		}
		for i, name := range names {
			f.recovered[name] = cmp.Or(f.recovered[name], found[i+1])
		}
		return true
	}
	return false
}

// patternOf returns nil for a text without samples. Templates often change their case.
func (f *finder) patternOf(text string) (_ *regexp.Regexp, names []string) {
	type place struct {
		start, end int
		name       string
	}
	var places []place
	lowered := strings.ToLower(text)
	for _, name := range slices.Sorted(maps.Keys(f.samples)) {
		value := f.samples[name].value
		if len(value) < minSample || !strings.Contains(lowered, strings.ToLower(value)) {
			continue
		}
		for _, at := range regexp.MustCompile("(?i)"+regexp.QuoteMeta(value)).FindAllStringIndex(text, -1) {
			places = append(places, place{at[0], at[1], name})
		}
	}
	slices.SortStableFunc(places, func(a, b place) int { return a.start - b.start })

	pattern, end := "(?s)^", 0
	for _, p := range places {
		if p.start >= end {
			pattern += regexp.QuoteMeta(text[end:p.start]) + fmt.Sprintf("(.{%d})", p.end-p.start)
			names, end = append(names, p.name), p.end
		}
	}
	if len(names) == 0 {
		return nil, nil
	}
	compiled, _ := regexp.Compile(pattern + regexp.QuoteMeta(text[end:]) + "$") // It is nil for what is not text.
	return compiled, names
}
