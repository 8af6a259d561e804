package release

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/phaseline/phaseline/internal/kube/diagnostic"
)

// A chart's maps take any key, since many go into an object whole. So the API server cannot refuse a misspelt one.

const (
	maxTypos = 2
	// minSpelt is the shortest key in which a slip can be told from another word.
	minSpelt = 5
)

// Misspelt warns of the keys that no template names, and that are very like one of the chart's values.
func (s *Source) Misspelt(values map[string]any, path string) []string {
	return s.misspelt(values, s.chart.Defaults, path)
}

func (s *Source) misspelt(values, defaults map[string]any, path string) (warnings []string) {
	words := s.chart.Vocabulary
	for _, key := range slices.Sorted(maps.Keys(values)) {
		if usual, isDeclared := defaults[key]; isDeclared {
			inner, _ := values[key].(map[string]any)
			innerDefaults, _ := usual.(map[string]any)
			warnings = append(warnings, s.misspelt(inner, innerDefaults, path+"."+key)...)
			continue
		}
		if len(key) < minSpelt || words.Fields.Has(key) || words.Strings.Has(key) {
			continue
		}
		for _, known := range slices.Sorted(maps.Keys(defaults)) {
			isNear := max(len(key)-len(known), len(known)-len(key)) <= maxTypos &&
				diagnostic.Distance(strings.ToLower(key), strings.ToLower(known)) <= maxTypos
			if isNear && words.Fields.Has(known) {
				const format = "%s.%s is no value of the chart; did you mean %s?"
				warnings = append(warnings, fmt.Sprintf(format, path, key, known))
				break
			}
		}
	}
	return warnings
}
