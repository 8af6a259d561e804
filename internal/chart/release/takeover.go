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

// takeOver finds the Helm release that the workload is to take over, and stores all that the children have to keep of
// it.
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
	if name := found.Chart.Metadata.Name; name != r.chart.Root.Name() {
		return outcome.Stall(outcome.ReasonConflict, "the Helm release %s is of the chart %s, and this kind has %s",
			r.key, name, r.chart.Root.Name())
	}
	recovered, err := r.recoverDraws(ctx, theirs)
	if err != nil {
		return err
	}
	t := &takeover{rendering: r, record: found, next: &state{Revision: former.revision(), Installed: upgraded}}
	ours, err := t.with(ctx, r.values, r.draw)
	if err != nil {
		return err
	}
	// Charts refuse to make a password in an upgrade, so the workload passes for one only where that shows.
	if t.next.IsUpgrade = former.revision() > 1; t.next.IsUpgrade {
		asUpgrade, err := t.with(ctx, r.values, r.draw)
		if t.next.IsUpgrade = err == nil && !isAlike(ours, asUpgrade); t.next.IsUpgrade {
			ours = asUpgrade
		}
	}
	if err := t.checkValues(ctx, ours); err != nil {
		return err
	}
	if err := t.pin(ctx, ours, theirs, recovered); err != nil {
		return err
	}
	return r.store(ctx, t.next)
}

// takeover is the making of the first state.
type takeover struct {
	*rendering
	record *record
	next   *state
}

func (t *takeover) with(
	ctx context.Context, values map[string]any, draw func(context.Context, chart.Draw) (string, error),
) ([]*resource, error) {
	in := chart.Input{Values: values, Revision: t.next.Revision, IsUpgrade: t.next.IsUpgrade}
	return t.resourcesOf(ctx, in, oracle{t.lookup, draw})
}

// checkValues refuses a spec that lacks a value of the release, if that makes a difference.
func (t *takeover) checkValues(ctx context.Context, ours []*resource) error {
	missing := missingIn(t.values, t.record.Config, "")
	if len(missing) == 0 {
		return nil
	}
	completed, err := t.with(ctx, chart.Overlay(t.record.Config, t.values), t.draw)
	if err == nil && isAlike(ours, completed) {
		return nil
	}
	return outcome.Stall(outcome.ReasonConflict, "the Helm release %s has values that this workload would undo: %s; "+
		"give each a value in the spec or in the kind's chart.values", t.key, outcome.List(missing, ", "))
}

// pin compares the release with a render of its own values, so that what the spec changes on purpose is not held back.
func (t *takeover) pin(ctx context.Context, ours, theirs []*resource, recovered map[string]string) error {
	values := t.values
	asReleased, err := t.with(ctx, t.record.Config, t.draw)
	isSameChart := err == nil && t.record.Chart.Metadata.Version == t.chart.Root.Metadata.Version
	if err == nil && !isAlike(ours, asReleased) {
		ours, values = asReleased, t.record.Config
	} else if isSameChart {
		t.next.Installed = t.releaseDigest()
	}
	shaken, err := t.with(ctx, values, t.drawAnew(recovered))
	if err != nil {
		return err
	}
	t.next.findPins(ours, shaken, theirs, isSameChart)
	t.next.setPins(ours)
	t.next.Ran = t.installedBy(ours, isSameChart)
	return nil
}

// missingIn returns the paths of the release's values that the workload's lack.
func missingIn(values, release map[string]any, path string) (missing []string) {
	for _, key := range slices.Sorted(maps.Keys(release)) {
		value, isSet := values[key]
		theirs, isMap := release[key].(map[string]any)
		ours, _ := value.(map[string]any)
		switch {
		case isMap && (ours != nil || !isSet):
			missing = append(missing, missingIn(ours, theirs, path+key+".")...)
		case !isSet && release[key] == nil:
			missing = append(missing, path+key+" (null, which kubectl apply drops without --server-side)")
		case !isSet:
			missing = append(missing, path+key)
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
