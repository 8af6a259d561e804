package release

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/phaseline/phaseline/internal/chart"
	"github.com/phaseline/phaseline/internal/engine/child"
	"github.com/phaseline/phaseline/internal/kube/object"
	"github.com/phaseline/phaseline/pkg/phaseline"
)

// planned is a child with its place in Helm's order.
type planned struct {
	phaseline.Child
	*resource
	// stage is empty for an ordinary object.
	stage stage
}

func (r *rendering) childrenOf(ctx context.Context, resources []*resource) (children []phaseline.Child, _ error) {
	var all []*planned
	ids := chart.IDs{}
	for _, res := range withoutRepeats(resources) {
		c, err := r.childOf(ctx, res)
		if err != nil {
			return nil, err
		}
		// Every resource takes its id, whether or not it is due, so that the others keep theirs.
		c.ID = cmp.Or(c.ID, ids.Next(res.File))
		if !res.runs() {
			at := slices.IndexFunc(stages, res.hook.isIn)
			all = append(all, &planned{c, res, append([]stage{""}, stages...)[at+1]})
			continue
		}
		c.RunInputs = r.inputsOf(res, resources)
		runs, err := r.runsOf(ctx, res, c)
		if err != nil {
			return nil, err
		}
		all = append(all, runs...)
	}
	for _, p := range order(all) {
		children = append(children, p.Child)
	}
	return children, nil
}

// withoutRepeats makes one of an object that a chart has as a hook and once more, as charts do with an account.
func withoutRepeats(resources []*resource) (unique []*resource) {
	first := map[object.ID]*resource{}
	for _, res := range resources {
		earlier := first[res.id]
		if earlier == nil || res.runs() || earlier.runs() || !res.hook.isHook() && !earlier.hook.isHook() {
			first[res.id], unique = res, append(unique, res)
			continue
		}
		merged := hook{
			events: earlier.hook.events.Union(res.hook.events), weight: min(earlier.hook.weight, res.hook.weight),
			deleteOnSuccess: earlier.hook.deleteOnSuccess && res.hook.deleteOnSuccess,
		}
		if !res.hook.isHook() {
			*earlier = *res
		}
		// An ordinary object that is also a hook of the deletion is there by then.
		if earlier.hook.isHook() || merged.isIn(pre) {
			earlier.hook = merged
		}
	}
	return unique
}

func (r *rendering) childOf(ctx context.Context, res *resource) (c phaseline.Child, _ error) {
	c = phaseline.Child{Object: res.Unstructured, Inherits: r.former.marksOn(res)}
	if res.id.Name == "" {
		return c, fmt.Errorf("%s gives a %s that has no name", res.File, res.id.Kind)
	}
	if res.unserved != nil {
		c.Fault = phaseline.OutcomeOf(res.unserved)
	}
	policy := object.Field[string](res.Object, "metadata", "annotations", chart.ResourcePolicyAnnotation)
	if strings.EqualFold(strings.TrimSpace(policy), "keep") {
		c.OnRemove = phaseline.Keep
	}
	if res.isForAbsence {
		c.Write = phaseline.CreateOnly
	}
	if res.hook.isHook() && !res.runs() {
		// Helm does not wait for these either. A claim may be bound only once the Job's pod uses it.
		c.Ready = phaseline.Exists
	}
	switch {
	case res.isFromCRDs:
		var err error
		if c.Write, err = r.writeOfCRD(ctx, res); err != nil {
			return c, err
		}
	case res.id.GroupKind() == object.Namespace && c.Inherits == nil:
		c.IfExists = phaseline.Borrow
	}
	if err := c.Choose(res.chosen); err != nil {
		return c, fmt.Errorf("%s, of %s: %w", res.id, res.File, err)
	}
	return c, nil
}

// writeOfCRD leaves an object of a folder crds alone if somebody else has installed it, as Helm does. Of the kind's own
// workloads, one keeps it up to date.
func (r *rendering) writeOfCRD(ctx context.Context, res *resource) (phaseline.Write, error) {
	live := &unstructured.Unstructured{}
	live.SetGroupVersionKind(res.GroupVersionKind())
	if err := r.req.Reader.Get(ctx, res.id.Key(), live, phaseline.IdentityOnly); err != nil {
		return phaseline.Apply, decided(client.IgnoreNotFound(err))
	}
	writer, hasWriter := child.WriterOf(live)
	isOfKind := r.req.Owner.IsOfOurOperator(writer) && writer.GroupKind() == r.req.Owner.GroupKind()
	switch {
	case !child.IsLabelled(live) || hasWriter && !isOfKind:
		return phaseline.CreateAndForget, nil
	case !hasWriter || r.req.Owner.HasSigned(live):
		return phaseline.Apply, nil
	}
	// A writer that went without a word must not hold the object at its version for ever.
	other := object.Blank(object.NewRef(r.req.Owner.GVK(), writer.Key()))
	err := r.req.Reader.Get(ctx, writer.Key(), other, phaseline.IdentityOnly, phaseline.AnyNamespace)
	if err != nil {
		return phaseline.Apply, decided(client.IgnoreNotFound(err))
	}
	return phaseline.CreateOnly, nil
}

// inputsOf stands for what makes a hook of upgrades due beside its own text: the chart's version, and the chart's
// ConfigMaps and Secrets that it names. Helm would also run it for an edit that does not concern it.
func (r *rendering) inputsOf(hook *resource, resources []*resource) string {
	inputs := []any{r.chart.Root.Metadata.Version}
	for _, res := range resources {
		isItsName := func(text string) bool { return text == res.id.Name }
		if object.IsConfig(res.id.GroupKind()) && anyText(hook.Object["spec"], isItsName) {
			inputs = append(inputs, res.Object["data"], res.Object["binaryData"])
		}
	}
	return digestOf(inputs)
}

// runsOf returns a Job for each stage at which a hook is due.
func (r *rendering) runsOf(ctx context.Context, res *resource, c phaseline.Child) (runs []*planned, _ error) {
	c.DeleteOnSuccess, c.DeleteOnFailure = res.hook.deleteOnSuccess, res.hook.deleteOnFailure
	c.Inherits, c.OnRemove = nil, ""
	own := slices.DeleteFunc(slices.Clone(stages), func(s stage) bool { return !res.hook.isIn(s) })
	for i, s := range own {
		run, job := c, asJob(res.Unstructured)
		run.Object, run.Run = job, res.hook.runIn(s)
		if i > 0 {
			job.SetName(job.GetName() + "-" + string(s))
			run.ID += "_" + strings.ReplaceAll(string(s), "-", "_")
		}
		isDue, err := r.isDue(ctx, res, s, run)
		if err != nil {
			return nil, err
		}
		if isDue {
			runs = append(runs, &planned{run, res, s})
		} else if r.req.IsPreview {
			r.warn("Job %s is left out, since it runs only on an upgrade", job.GetName())
		}
	}
	return runs, nil
}
