// Package charttest makes small charts for tests.
package charttest

import (
	"maps"
	"slices"
	"testing"

	"sigs.k8s.io/yaml"

	"github.com/phaseline/phaseline/internal/chart"
)

// Files returns those of a chart named app, with a Chart.yaml unless there is one.
func Files(texts map[string]string) (files []chart.File) {
	all := map[string]string{"Chart.yaml": "{apiVersion: v2, name: app, version: 1.0.0}"}
	maps.Copy(all, texts)
	for _, name := range slices.Sorted(maps.Keys(all)) {
		files = append(files, chart.File{Name: name, Data: []byte(all[name])})
	}
	return files
}

// Load returns the chart of those files.
func Load(tb testing.TB, texts map[string]string) *chart.Chart {
	tb.Helper()
	loaded, err := chart.Load(Files(texts))
	if err != nil {
		tb.Fatal(err)
	}
	return loaded
}

// Values parses YAML as Helm would.
func Values(tb testing.TB, text string) (values map[string]any) {
	tb.Helper()
	if err := yaml.Unmarshal([]byte(text), &values); err != nil {
		tb.Fatal(err)
	}
	return values
}
