package release

import (
	"context"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/phaseline/phaseline/internal/chart"
	"github.com/phaseline/phaseline/internal/engine/outcome"
	"github.com/phaseline/phaseline/internal/kube/object"
)

// TakeOverAnnotation has a workload take over the Helm release of its name while it is "true".
const TakeOverAnnotation = "phaseline.io/take-over"

// takeOver finds the Helm release that the workload is to take over, and stores all that the children have to keep of it.
func (r *rendering) takeOver(ctx context.Context) (err error) {
	isAsked := r.req.Object.GetAnnotations()[TakeOverAnnotation] == "true"
	if r.IsProvisioned && !isAsked || r.req.Object.GetDeletionTimestamp() != nil {
		return nil
	}
	r.former, err = r.findHelmRelease(ctx)
	switch {
	case r.former == nil:
		return err
	case !isAsked:
		return outcome.Stall(outcome.ReasonConflict,
			`Helm has a release %s; to take it over, set the annotation %s to "true"`, r.key, TakeOverAnnotation)
	case strings.HasPrefix(r.former.status(), "pending") || r.former.status() == "uninstalling":
		return outcome.Wait(outcome.ReasonDependencyNotReady,
			"Helm is at work on the release %s, whose status is %s", r.key, r.former.status())
	}
	stored, err := r.state(ctx)
	if err == nil && stored.Revision != r.former.revision() {
		err = r.learnFrom(ctx, r.former)
	}
	return err
}

func (r *rendering) learnFrom(ctx context.Context, former *helmRelease) error {
	found, theirs, err := r.readRecord(ctx, former)
	if err != nil {
		return err
	}
	recovered, err := r.recoverDraws(ctx, theirs)
	if err != nil {
		return err
	}
	with := func(values map[string]any, o oracle) ([]*resource, error) {
		return r.resourcesOf(ctx, chart.Input{Values: values, Revision: former.revision()}, o)
	}
	actual := oracle{r.lookup, r.draw}
	ours, err := with(r.values, actual)
	if err != nil {
		return err
	}
	if missing := missingIn(r.values, found.Config, "spec"); len(missing) > 0 {
		if completed, err := with(chart.Overlay(found.Config, r.values), actual); err != nil || !isAlike(ours, completed) {
			return outcome.Stall(outcome.ReasonConflict, "the Helm release %s has values that this workload would undo; "+
				"set them, or their defaults to drop them: %s", r.key, outcome.List(missing, ", "))
		}
	}

	// What the spec changes on purpose must not be pinned, so the pins come from a render with the release's own values.
	next, values := &state{Revision: former.revision(), Installed: upgraded}, r.values
	asReleased, err := with(found.Config, actual)
	isSameChart := err == nil && found.Chart.Metadata.Version == r.chart.Root.Metadata.Version
	if err == nil && !isAlike(ours, asReleased) {
		ours, values = asReleased, found.Config
	} else if isSameChart {
		next.Installed = r.releaseDigest()
	}
	shaken, err := with(values, oracle{r.lookup, r.drawAnew(recovered)})
	if err != nil {
		return err
	}
	next.Pins = findPins(ours, shaken, theirs, isSameChart)
	setPins(ours, next.Pins)
	next.Ran = installedBy(ours, isSameChart)
	return r.store(ctx, next)
}

// missingIn returns the paths of the release's values that the workload's lack.
func missingIn(values, release map[string]any, path string) (missing []string) {
	for _, key := range slices.Sorted(maps.Keys(release)) {
		value, isSet := values[key]
		theirs, isMap := release[key].(map[string]any)
		ours, _ := value.(map[string]any)
		switch {
		case isMap && (ours != nil || !isSet):
			missing = append(missing, missingIn(ours, theirs, path+"."+key)...)
		case !isSet:
			missing = append(missing, path+"."+key)
		}
	}
	return missing
}

// isAlike reports whether two renders give the same objects, but for checksums of how something is spelt.
func isAlike(a, b []*resource) bool {
	content := func(resources []*resource) map[object.ID]map[string]any {
		all := map[object.ID]map[string]any{}
		for _, res := range resources {
			all[res.id] = map[string]any{}
			for l := range leavesOf(res) {
				if !l.isChecksum() {
					all[res.id][l.path] = l.value
				}
			}
		}
		return all
	}
	return reflect.DeepEqual(content(a), content(b))
}
