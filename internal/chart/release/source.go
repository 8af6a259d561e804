// Package release turns a chart and a workload into children. Its invariants:
//
//   - The same inputs give the same children, in every pass and after a restart.
//   - The author of a namespaced workload gets what the chart gives, and nothing beyond that namespace (see guard.go).
//   - No Helm release is touched unless its workload asks for that.
package release

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"helm.sh/helm/v4/pkg/chart/common"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	utiljson "k8s.io/apimachinery/pkg/util/json"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/phaseline/phaseline/internal/chart"
	"github.com/phaseline/phaseline/internal/engine/child"
	"github.com/phaseline/phaseline/internal/workload"
	"github.com/phaseline/phaseline/pkg/phaseline"
)

// Source is the chart of one kind. It is read-only.
type Source struct {
	*chart.Bundle
	chart *chart.Chart
	// defaults are the values of an empty spec, with those of all subcharts.
	defaults map[string]any
	// exposedDefaults are those that a spec can set, with whole numbers as integers.
	exposedDefaults map[string]any
	// digest stands for the chart and the platform team's values.
	digest string
	// hasChoices is set if the chart or the platform team may have written an annotation under child.phaseline.io.
	hasChoices bool
}

// NewSource prepares a bundle whose files are loaded.
func NewSource(bundle *chart.Bundle, loaded *chart.Chart) (_ *Source, err error) {
	s := &Source{Bundle: bundle, chart: loaded, digest: digestOf([]any{loaded.Digest, bundle.Values})}
	_, s.defaults, err = loaded.Whole(bundle.Values)
	written, _ := json.Marshal(s.defaults) // They came out of a JSON decoder.
	err = cmp.Or(err, utiljson.Unmarshal(written, &s.exposedDefaults))
	if len(s.Expose) > 0 {
		s.exposedDefaults = pick(s.exposedDefaults, s.Expose)
	}
	s.hasChoices = strings.Contains(string(written), child.ChoicePrefix)
	for part := range chart.Parts(loaded.Root) {
		s.hasChoices = s.hasChoices || slices.ContainsFunc(part.Templates, func(file *common.File) bool {
			return strings.Contains(string(file.Data), child.ChoicePrefix)
		})
	}
	return s, err
}

// Workload is what a release needs of its custom resource.
type Workload struct {
	Spec map[string]any
	// IsProvisioned is set once it has been ready.
	IsProvisioned bool
}

// rendering is one use of a Source.
type rendering struct {
	*Source
	Workload
	req *workload.Request
	key client.ObjectKey
	// own are the values of the spec, and values those over the platform team's.
	own, values  map[string]any
	capabilities *common.Capabilities
	memo         *memo

	// found has the answer to each lookup so far, and drawn each random value.
	found map[chart.Lookup]map[string]any
	drawn map[string]string
	// former is the Helm release that is being taken over, or nil.
	former *helmRelease
	// stored is nil until it is needed.
	stored   *state
	warnings []string
}

// Render returns the children of a workload.
func (s *Source) Render(ctx context.Context, req *workload.Request, w Workload) (none phaseline.Desired, _ error) {
	r := &rendering{
		Source: s, Workload: w, req: req, own: s.valuesIn(w.Spec), memo: workload.Remember[memo](req),
		found: map[chart.Lookup]map[string]any{}, drawn: map[string]string{},
	}
	r.values = chart.Overlay(s.Values, r.own)
	r.key.Name = req.Object.GetName()
	r.key.Namespace = cmp.Or(req.Object.GetNamespace(), s.Namespace, metav1.NamespaceDefault)
	defer r.memo.sweep()

	if err := r.askCapabilities(ctx); err != nil {
		return none, err
	}
	if err := r.takeOver(ctx); err != nil {
		return none, err
	}
	resources, err := r.steadyResources(ctx)
	if err == nil {
		err = r.applyPins(ctx, resources)
	}
	if err == nil {
		err = r.guard(resources)
	}
	if err != nil {
		return none, err
	}
	children, err := r.childrenOf(ctx, resources)
	warnings := slices.Concat(s.Misspelt(r.own, "spec"), r.warnings)
	return phaseline.Desired{Children: children, Patches: r.former.retirement(), Warnings: warnings}, err
}

func (r *rendering) warn(format string, args ...any) {
	if warning := fmt.Sprintf(format, args...); !slices.Contains(r.warnings, warning) {
		r.warnings = append(r.warnings, warning)
	}
}

// isTenant reports whether the workload's author may have no rights outside its namespace.
func (r *rendering) isTenant() bool { return r.req.Object.GetNamespace() != "" }

// valuesIn returns a copy of what a spec may set, with numbers as Helm reads them from a file. The cluster's CRD is no
// proof of that, since it may be older than the program.
func (s *Source) valuesIn(spec map[string]any) map[string]any {
	all := map[string]any{}
	encoded, _ := json.Marshal(spec) // It came out of a JSON decoder.
	if spec != nil {
		_ = json.Unmarshal(encoded, &all)
	}
	for _, path := range s.Fields {
		unstructured.RemoveNestedField(all, path...)
	}
	if len(s.Expose) == 0 {
		return all
	}
	return pick(all, s.Expose)
}

func pick(values map[string]any, paths [][]string) map[string]any {
	picked := map[string]any{}
	for _, path := range paths {
		if value, isSet, _ := unstructured.NestedFieldNoCopy(values, path...); isSet {
			_ = unstructured.SetNestedField(picked, value, path...) // No path lies within another.
		}
	}
	return picked
}

// WithDefaults returns a spec as expressions and markers see it: over the defaults of all that it could set.
func (s *Source) WithDefaults(spec map[string]any) map[string]any {
	merged := runtime.DeepCopyJSON(chart.Overlay(s.exposedDefaults, spec))
	child.DropNulls(merged)
	return merged
}
