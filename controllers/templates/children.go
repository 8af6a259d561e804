package templates

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/api/validate/content"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/sets"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/phaseline/phaseline/internal/template/catalog"
	"github.com/phaseline/phaseline/internal/template/fit"
	"github.com/phaseline/phaseline/internal/template/inputs"
	"github.com/phaseline/phaseline/pkg/phaseline"
)

var errNoKind = errors.New("a kind, and an apiVersion such as apps/v1, are required")

// recreated are the kinds that are deleted and made again when their selector or role has to change.
var recreated = []schema.GroupKind{
	{Group: appsv1.GroupName, Kind: "Deployment"},
	{Group: appsv1.GroupName, Kind: "DaemonSet"},
	{Group: rbacv1.GroupName, Kind: "RoleBinding"},
	{Group: rbacv1.GroupName, Kind: "ClusterRoleBinding"},
}

func (r *rendering) addChildren(ctx context.Context, dot map[string]any) error {
	if err := r.expand(dot); err != nil {
		return err
	}
	items, err := afterDependencies(r.items)
	if err != nil {
		return err
	}

	made := map[string][]phaseline.Ref{}
	first := map[phaseline.Ref]client.Object{}
	var failure error
	r.runs = map[phaseline.Ref]bool{}
	r.desired.Children = slices.Grow(r.desired.Children, len(items))
	ids := map[string]sets.Set[string]{}
	for _, it := range items {
		ids[it.id] = nil
	}
	for _, it := range slices.DeleteFunc(items, func(it item) bool { return it.content == nil }) {
		c, err := r.childOf(ctx, it)
		if err != nil {
			// A plan names every child that a changed default concerns, not only the first.
			failure = cmp.Or(failure, err)
			continue
		}
		for _, id := range it.depends {
			c.CreateAfter = append(c.CreateAfter, made[id]...)
		}
		id := idOf(c.Object)
		made[it.id] = append(made[it.id], id)
		c.ID = cmp.Or(c.ID, it.id)
		ids[it.id] = ids[it.id].Union(sets.New(c.ID))
		r.runs[id] = c.Run != ""
		if c.Fault == nil && first[id] != nil {
			if !equality.Semantic.DeepEqual(first[id], c.Object) {
				return fmt.Errorf("%s: %s is rendered twice, and not alike", it.field, id)
			}
			continue
		}
		first[id] = c.Object
		if it.isComplete {
			r.complete = append(r.complete, id)
		}
		r.desired.Children = append(r.desired.Children, c)
	}
	r.resolveAfter(ids)
	return failure
}

// resolveAfter lets the choice after name an entry's id as well as a child's. It drops the ids that the Template has,
// but this source has not rendered.
func (r *rendering) resolveAfter(ofEntries map[string]sets.Set[string]) {
	rendered := sets.New[string]()
	for _, c := range r.desired.Children {
		rendered.Insert(c.ID)
	}
	for i, c := range r.desired.Children {
		var after []string
		for _, id := range c.After {
			ofEntry, isEntry := ofEntries[id]
			after = append(after, sets.List(ofEntry.Intersection(rendered))...)
			if rendered.Has(id) || !isEntry && !r.choices.hasID(id) {
				after = append(after, id)
			}
		}
		r.desired.Children[i].After = after
	}
}

// idOf names an object at any version.
func idOf(obj client.Object) phaseline.Ref {
	ref := phaseline.RefTo(obj)
	ref.Version = ""
	return ref
}

// childOf returns an error for what fails the source. What concerns this child alone is its Fault.
func (r *rendering) childOf(ctx context.Context, it item) (none phaseline.Child, err error) {
	chosen, isIgnored, err := r.choices.take(it.content)
	if err != nil {
		return none, fmt.Errorf("%s: %w", it.field, err)
	}
	if isIgnored {
		r.warn(it.field, "annotations under "+phaseline.ChoicePrefix+" count only where the Template spells them out")
	}
	obj := &unstructured.Unstructured{Object: it.content}
	gvk := obj.GroupVersionKind()
	if gvk.Kind == "" || gvk.Version == "" {
		return none, fmt.Errorf("%s: %w", it.field, errNoKind)
	}
	kind, err := inputs.Describe(ctx, r.Request, gvk)
	if phaseline.IsNotServed(err) {
		waiting := phaseline.Child{Object: obj, Fault: fmt.Errorf("%s: %w", it.field, err)}
		return waiting, waiting.Choose(chosen)
	}
	if err != nil {
		return none, err
	}

	if kind.StatusSubresource {
		if status, _ := it.content["status"].(map[string]any); len(status) > 0 {
			r.warn(it.field, "status is written by the kind's controller, and is dropped")
		}
		delete(it.content, "status")
	}
	if !strings.HasPrefix(it.field, fieldResourcesTemplate) {
		r.warnOfLostSpelling(it, kind)
	}
	fitted, warnings, err := kind.Fit(obj.Object, gvk.Group, false)
	widening := checkGaps(obj.Object, fitted, it.gaps)
	if isUnknownRestriction(err) {
		widening = err
	}
	if err == nil {
		obj.Object = fitted
		r.warn(it.field, warnings...)
	}
	err = cmp.Or(it.misplaced, err, r.place(obj, kind))
	ref := phaseline.RefTo(obj)
	where := it.field + ": " + ref.String()
	if it.misplaced != nil {
		r.NoteChangedDefault(ref, "it is neither made nor changed, since its when or forEach would be ignored",
			"remove that key from "+it.field)
	}

	c := phaseline.Child{Object: obj}
	switch {
	case isForLackOfInput(widening):
		// What kget waits for may be a sibling, so the others go ahead.
		c.Fault = phaseline.Wait(phaseline.ReasonInputMissing, "%s: %v", where, widening)
	case widening != nil:
		// Its siblings may rely on it, as pods do on their NetworkPolicy, so the source fails.
		r.noteWidening(ref, it.field, widening)
		return none, fmt.Errorf("%s: %w", where, widening)
	case err != nil:
		c.Fault = phaseline.Stall(phaseline.ReasonRenderFailed, "%s: %v", where, err)
	default:
		c = r.newChild(obj, kind)
	}
	if err := c.Choose(chosen); err != nil {
		return none, fmt.Errorf("%s: %w", where, err)
	}
	return c, nil
}

// warnOfLostSpelling is for spec.resources, which the client has turned into JSON before we see it.
func (r *rendering) warnOfLostSpelling(it item, kind catalog.Kind) {
	for _, path := range fit.NonText(it.content, kind.Schema) {
		r.warn(it.field, path.String()+
			" is text, but was read as a number or a boolean, which may have changed it; put it in quotes")
	}
}

func (r *rendering) place(obj *unstructured.Unstructured, kind catalog.Kind) error {
	if !kind.Namespaced {
		obj.SetNamespace("")
	} else if namespace := cmp.Or(obj.GetNamespace(), r.Object.GetNamespace()); namespace != "" {
		obj.SetNamespace(namespace)
	} else {
		return errors.New("metadata.namespace is required, since the source has none")
	}
	if obj.GetName() == "" {
		return errors.New("metadata.name is required")
	}
	for field, name := range map[string]string{"name": obj.GetName(), "namespace": obj.GetNamespace()} {
		if problems := content.IsPathSegmentName(name); len(problems) > 0 {
			return fmt.Errorf("metadata.%s %s", field, problems[0])
		}
	}
	return nil
}

func (r *rendering) newChild(obj *unstructured.Unstructured, kind catalog.Kind) phaseline.Child {
	return phaseline.Child{
		Object: obj, Shared: true, IfExists: ifExists(r.spec),
		KeepStatus: !kind.StatusSubresource,
		Recreate:   slices.Contains(recreated, obj.GroupVersionKind().GroupKind()),
	}
}
