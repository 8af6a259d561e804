package workload

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"maps"
	"math/rand/v2"
	"path"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/api/validate/content"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/phaseline/phaseline/internal/engine/child"
	"github.com/phaseline/phaseline/internal/engine/outcome"
	"github.com/phaseline/phaseline/internal/engine/values"
	"github.com/phaseline/phaseline/internal/kube/cluster"
	"github.com/phaseline/phaseline/internal/kube/object"
)

// RegenerateAnnotation has a workload's generated values made anew whenever its text changes.
// FILTER@TEXT limits that to the values which have FILTER in their name.
const RegenerateAnnotation = "phaseline.io/regenerate"

// valueAccess is a request's way to the generated values of its workload.
type valueAccess struct {
	*valueStore
	// tracker is nil without a cluster. Nothing is then loaded, found or saved.
	tracker *cluster.Tracker
	// isRendering leaves it to the engine to save all values at once. isDry has none saved.
	isRendering, isDry bool
}

// Generated returns the workload's value of that name, and calls generate if there is none or a new one is asked for.
func (r *Request) Generated(
	ctx context.Context, name string, generate func(random io.Reader) (string, error),
) (string, error) {
	value, err := r.NamedValue(ctx, values.Named{Name: name, Make: generate})
	r.Secrets.LearnDerived(value)
	return value, err
}

// NamedValue is Generated for a value that may cease to fit. It leaves the masking to its caller.
func (r *Request) NamedValue(ctx context.Context, wanted values.Named) (string, error) {
	if ctx.Value(steadyKey{}) != nil && r.IsPreview {
		generate, seed := wanted.Make, sha256.Sum256([]byte(wanted.Name))
		wanted.Make = func(io.Reader) (string, error) { return generate(rand.NewChaCha8(seed)) }
	}
	value, err := r.values.keeper.Value(r.values.sources(ctx), wanted)
	if err := r.values.conclude(ctx, err); err != nil {
		return "", err
	}
	return value, nil
}

// SettleValues is Generated for templates, whose values have no names. See values.Keeper.Settle.
func (r *Request) SettleValues(ctx context.Context, render func(*values.Round) error) error {
	round, err := r.values.keeper.Settle(r.values.sources(ctx), r.Secrets.LearnDerived, render)
	if err == nil && len(r.values.Requests) == 0 {
		for _, id := range round.Recovered() {
			r.NoteChangedDefault(id, "its random values stay as they are, and are no longer made anew at each resync",
				fmt.Sprintf("set the annotation %s of %s to a new text whenever they should be",
					RegenerateAnnotation, r.values.owner.Parent()))
		}
	}
	return r.values.conclude(ctx, err)
}

type steadyKey struct{}

// WithSteadyValues has a preview generate the same values each time, so that a test can compare it.
func WithSteadyValues(ctx context.Context) context.Context {
	return context.WithValue(ctx, steadyKey{}, true)
}

type noStoreKey struct{}

// WithoutValueStore is for a render that another reconciler will apply. It would get a new password each time.
func WithoutValueStore(ctx context.Context) context.Context {
	refusal := errors.New("generated values need phaseline's own reconciler, which stores them")
	return context.WithValue(ctx, noStoreKey{}, refusal)
}

func (a *valueAccess) sources(ctx context.Context) values.Sources {
	return values.Sources{Requests: a.Requests, Load: func() ([]byte, error) {
		if a.tracker == nil {
			refusal, _ := ctx.Value(noStoreKey{}).(error)
			return nil, refusal
		}
		return a.load(ctx)
	}}
}

// conclude saves the values that a step has generated, since it may use them at once.
func (a *valueAccess) conclude(ctx context.Context, err error) error {
	if errors.Is(err, values.ErrGarbled) {
		// Nothing watches the Secret, so its repair is found by a retry.
		return outcome.Fail(outcome.ReasonFailed, "%s: %v; restore it, or delete it", a.ref, err)
	}
	if err != nil || a.isRendering || a.isDry {
		return err
	}
	return a.save(ctx, false)
}

// ValueOptions say how a workload's generated values are kept.
type ValueOptions struct {
	// Requests has the texts of RegenerateAnnotation, by keys that are a stored format.
	Requests map[string]string
	// Parent, if set, is a second workload that the values go with.
	Parent child.Owner
	// PerUID withholds them from a new object of the same name, which may be somebody else's.
	PerUID bool
}

// OpenValues gives the pass the values of its workload. Those of an earlier object of that name are forgotten.
func (p *Pass) OpenValues(options ValueOptions) {
	if p.memory.values == nil {
		p.memory.values = p.reconciler.newValueStore(p.Owner)
		p.memory.values.owner, p.memory.values.keeper.WasPlain = p.Owner, p.memory.wasPlain
	}
	store := p.memory.values
	if store.owner.UID != p.Owner.UID {
		store.keeper, store.isInherited = values.Keeper{}, false
	}
	maps.DeleteFunc(options.Requests, func(_, text string) bool { return text == "" })
	store.owner, store.ValueOptions = p.Owner, options
	p.values = &valueAccess{valueStore: store, tracker: p.Cluster, isDry: p.InPlan() || p.Paused()}
}

// closeValues frees the store of a workload without generated values, as most are.
func (p *Pass) closeValues() {
	store := p.memory.values
	if store != nil && store.stored == nil && store.finalizer == "" && store.keeper.IsEmpty() {
		p.memory.values, p.memory.wasPlain = nil, store.keeper.WasPlain
	}
}

// saveValues stores what the render has generated. Data that outlives the workload would be of no use without its
// password, so the values then outlive it too.
func (p *Pass) saveValues(ctx context.Context, rendered *Rendered) error {
	if p.values.isDry {
		return nil
	}
	return p.values.save(ctx, slices.ContainsFunc(rendered.Prepared, leavesData))
}

// leavesData reports whether a child outlives its workload, or has claims made that do.
func leavesData(c child.Prepared) bool {
	spec := object.Field[map[string]any](c.Body.Object, "spec")
	hasClaims := len(object.Field[[]any](spec, "volumeClaimTemplates")) > 0
	return c.Policy.OnRemove == child.Keep ||
		hasClaims && object.At(spec, "persistentVolumeClaimRetentionPolicy", "whenDeleted") != "Delete"
}

// ExistingChildren returns what finds the children that may hold values from before those were stored.
// adopts says that an object which belongs to no workload would become a child.
func (r *Request) ExistingChildren(ctx context.Context, adopts bool) values.Finder {
	a := r.values
	if a.tracker == nil {
		return nil
	}
	return func(ref object.Ref, wasPlain bool) ([]*unstructured.Unstructured, error) {
		found, err := a.fetchLike(ctx, ref)
		if cluster.IsNotServed(err) {
			return nil, nil
		}
		if err != nil {
			return nil, outcome.Of(err)
		}
		return slices.DeleteFunc(found, func(live *unstructured.Unstructured) bool {
			return !a.mayTakeFrom(live, adopts) || wasPlain && a.owner.HasSigned(live)
		}), nil
	}
}

// mayTakeFrom keeps anybody else from choosing a password by making its Secret first.
func (a *valueAccess) mayTakeFrom(live *unstructured.Unstructured, adopts bool) bool {
	_, isTracked := live.GetLabels()[a.owner.Label]
	// A file that has moved keeps its children.
	isInherited := a.owner.GroupKind() == object.File && a.owner.HasSiblingOn(live)
	return (isTracked || isInherited) && a.owner.Wrote(live) ||
		a.owner.IsNamedBy(live) || adopts && !a.owner.HasOtherOwners(live)
}

// fetchLike reads an object, or the children whose names fit a pattern.
func (a *valueAccess) fetchLike(ctx context.Context, ref object.Ref) ([]*unstructured.Unstructured, error) {
	namespaced, err := a.tracker.IsNamespaced(ctx, ref.GVK())
	if !namespaced {
		ref.Namespace = ""
	}
	isValid := len(content.IsPathSegmentName(ref.Name))+len(content.IsPathSegmentName(ref.Namespace)) == 0
	if err != nil || !isValid || ref.Name == "" || namespaced && ref.Namespace == "" {
		return nil, err
	}
	refs := []object.Ref{ref}
	if strings.Contains(ref.Key().String(), values.Wildcard) {
		refs, err = a.childrenLike(ctx, ref)
		if err != nil {
			return nil, err
		}
	}

	var found []*unstructured.Unstructured
	for _, ref := range refs {
		live, err := a.tracker.Fetch(ctx, ref)
		if err != nil {
			return nil, err
		}
		if live != nil {
			found = append(found, live)
		}
	}
	return found, nil
}

func (a *valueAccess) childrenLike(ctx context.Context, pattern object.Ref) (refs []object.Ref, err error) {
	children, err := a.tracker.Labelled(ctx, pattern.GVK(), a.owner.Label)
	for _, c := range slices.SortedFunc(slices.Values(children), object.Compare) {
		ref := object.RefTo(c)
		if fits, _ := path.Match(pattern.Key().String(), ref.Key().String()); fits {
			refs = append(refs, ref)
		}
	}
	return refs, err
}
