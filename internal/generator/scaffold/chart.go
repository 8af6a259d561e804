package scaffold

import (
	"context"
	"encoding/json"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/go-logr/logr"
	yaml "go.yaml.in/yaml/v3"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/validation"
	sigsyaml "sigs.k8s.io/yaml"

	"github.com/phaseline/phaseline/internal/chart"
	"github.com/phaseline/phaseline/internal/chart/release"
	"github.com/phaseline/phaseline/internal/chart/survey"
	"github.com/phaseline/phaseline/internal/chart/valueschema"
	"github.com/phaseline/phaseline/internal/cli/offline"
	"github.com/phaseline/phaseline/internal/kube/crdschema"
	engine "github.com/phaseline/phaseline/internal/workload"
	"github.com/phaseline/phaseline/pkg/phaseline"
)

// chartConfig is spec.chart as it is written.
type chartConfig struct {
	path, namespace word
	values, sample  placed[map[string]any]
	expose, kinds   []word
}

// readChartConfig returns nil for a config without a chart.
func readChartConfig(s setting) *chartConfig {
	if !s.is(yaml.MappingNode, "a map with the key path") {
		return nil
	}
	s.allow("path", "values", "expose", "kinds", "namespace", "sample")
	c := &chartConfig{
		path: s.key("path").required(), namespace: s.key("namespace").word(),
		expose: s.key("expose").words(), kinds: s.key("kinds").words(),
	}
	if expose := s.key("expose"); expose.node != nil && len(c.expose) == 0 {
		s.problems.Errorf(expose.at, "%s is empty, which would expose every value; name one, or drop the key",
			expose.path)
	}
	c.values, c.sample = readValues(s.key("values")), readValues(s.key("sample"))
	return c
}

// readValues reads them as Helm would from a file, where yes is true.
func readValues(s setting) (values placed[map[string]any]) {
	if values.at = s.at; !s.is(yaml.MappingNode, "a map") {
		return values
	}
	text, err := yaml.Marshal(s.node)
	if err == nil {
		err = sigsyaml.Unmarshal(text, &values.value)
	}
	if err != nil {
		s.problems.Errorf(s.at, "%s: %v", s.path, err)
	}
	return values
}

// helmChart is a workload's chart, and what becomes of it. The methods of nil stand for none.
type helmChart struct {
	*chart.Chart
	bundle   *chart.Bundle
	findings *survey.Findings
	// all is the schema of all values, and exposed that of those in a spec.
	all, exposed props
	// defaults are those of the exposed values.
	defaults map[string]any
}

func (r *run) readCharts() {
	for _, w := range r.workloads {
		if w.chart == nil || w.chart.path.text == "" {
			continue
		}
		h, err := readChart(w.chart)
		if err != nil {
			oneLine := strings.Join(strings.Fields(err.Error()), " ")
			r.problems.Errorf(w.chart.path.at, "chart %s: %s", w.chart.path.text, oneLine)
			continue
		}
		w.helm = h
		r.checkReleaseNamespace(w)
		r.checkOwnValues(w)
		r.expose(w)
		r.addKinds(w)
		if source, err := release.NewSource(h.bundle, h.Chart); err == nil {
			h.defaults = source.WithDefaults(nil)
			for _, warning := range source.Misspelt(w.chart.values.value, "spec.chart.values") {
				r.problems.Warnf(w.chart.values.at, "%s", warning)
			}
		}
	}
}

func readChart(config *chartConfig) (_ *helmChart, err error) {
	path := config.path.text
	if !filepath.IsAbs(path) {
		path = filepath.Join(filepath.Dir(config.path.at.File), path)
	}
	h := &helmChart{bundle: &chart.Bundle{Values: config.values.value, Namespace: config.namespace.text}}
	if h.bundle.Files, err = chart.ReadFiles(path); err != nil {
		return nil, err
	}
	if h.Chart, err = chart.Load(h.bundle.Files); err != nil {
		return nil, err
	}
	if h.all, err = valueschema.Of(h.Chart, h.bundle.Values); err != nil {
		return nil, err
	}
	h.findings, err = survey.Of(h.Chart, h.bundle.Values)
	return h, err
}

// checkOwnValues only warns, since a chart may take more than its defaults show.
func (r *run) checkOwnValues(w *workload) {
	if w.chart.values.value == nil {
		return
	}
	usual, err := valueschema.Of(w.helm.Chart, nil)
	if err == nil {
		err = crdschema.CheckValue(&usual, fromJSON(toJSON(w.chart.values.value)))
	}
	if err != nil {
		r.problems.Warnf(w.chart.values.at, "spec.chart.values do not fit the chart's own: %v", err)
	}
}

func (r *run) checkReleaseNamespace(w *workload) {
	switch namespace := w.chart.namespace; {
	case namespace.text == "" && w.clusterScoped:
		r.problems.Errorf(w.chart.path.at,
			"%s is cluster-scoped, so spec.chart.namespace has to name that of its releases", w.Kind)
	case namespace.text != "" && !w.clusterScoped:
		r.problems.Errorf(namespace.at, "%s is namespaced, so each release is in the namespace of its object", w.Kind)
	case namespace.text != "" && validation.IsDNS1123Label(namespace.text) != nil:
		r.problems.Errorf(namespace.at, "spec.chart.namespace %q is no name of a namespace", namespace.text)
	}
}

func (h *helmChart) ids() map[string]schema.GroupVersionKind {
	if h == nil {
		return nil
	}
	return h.findings.IDs
}

func (h *helmChart) hasID(id string) bool {
	_, has := h.ids()[id]
	return has
}

// kinds returns all that the chart can render, in order.
func (h *helmChart) kinds() []schema.GroupVersionKind {
	if h == nil {
		return nil
	}
	return sortedKinds(h.findings.Kinds)
}

func sortedKinds[V any](kinds map[schema.GroupVersionKind]V) []schema.GroupVersionKind {
	return slices.SortedFunc(maps.Keys(kinds), func(a, b schema.GroupVersionKind) int {
		return strings.Compare(a.String(), b.String())
	})
}

// tryChart returns the chart's children for the sample, and gives that its defaults.
func (r *run) tryChart(w *workload, sample *unstructured.Unstructured) []phaseline.Child {
	if w.helm == nil {
		return nil
	}
	source, err := release.NewSource(w.helm.bundle, w.helm.Chart)
	var desired phaseline.Desired
	if err == nil {
		req := engine.NewRequest(sample, offline.EmptyReader(), logr.Discard())
		req.IsNamespaced = func(_ context.Context, kind schema.GroupVersionKind) (bool, error) {
			return r.scope(kind), nil
		}
		spec, _ := sample.Object["spec"].(map[string]any)
		desired, err = source.Render(context.Background(), req, release.Workload{Spec: spec})
		sample.Object["spec"] = source.WithDefaults(spec)
	}
	if err != nil {
		r.problems.Warnf(w.chart.path.at, "the chart refuses the sample, whose tests will fail "+
			"until spec.chart.sample has the values that it needs: %v", err)
	}
	return desired.Children
}

// maxCRD leaves room in etcd's limit of 1.5 MiB for what the API server adds.
const maxCRD = 1 << 20

func (r *run) checkSize(w *workload) {
	encoded, _ := json.Marshal(w.crd) // It is JSON data.
	if w.helm != nil && len(encoded) > maxCRD {
		r.problems.Errorf(w.chart.path.at, "the schema of the values makes a CRD of %d KiB, over the limit of %d; "+
			"list the values that users need in spec.chart.expose", len(encoded)>>10, maxCRD>>10)
	}
}
