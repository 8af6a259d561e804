// Package children turns the manifests of a generated kind into its children and its status fields, for new kind and
// at run time.
package children

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/phaseline/phaseline/internal/generator/embedded"
	"github.com/phaseline/phaseline/internal/generator/expression"
	"github.com/phaseline/phaseline/internal/generator/marker"
	"github.com/phaseline/phaseline/pkg/phaseline"
)

// maxObjects bounds what forEach makes of one workload.
const maxObjects = 2000

var namespaceKind = schema.GroupKind{Kind: "Namespace"}

// Render returns the children of the documents whose conditions hold. One that lacks a live value has a Fault.
func (m *Manifests) Render(in Inputs) (children []phaseline.Child, _ error) {
	r := m.newRendering(in)
	origins, ids, copies := map[phaseline.Ref]*marker.Document{}, map[string]bool{}, 0
	children = slices.Clone(in.OfChart)
	for _, c := range children {
		ids[c.ID] = true
	}
	for _, document := range m.Documents {
		rendered, err := r.childrenOf(document)
		if err != nil {
			return nil, err
		}
		if document.ForEach() != nil {
			if copies += len(rendered); copies > maxObjects {
				return nil,
					fmt.Errorf("%s: forEach makes more than the limit of %d objects", document.Position, maxObjects)
			}
		}
		for _, c := range rendered {
			id := identityOf(c.Object)
			if first := origins[id]; first != nil {
				return nil, renderedTwice(id, first, document)
			}
			origins[id], ids[c.ID] = document, true
		}
		children = append(children, rendered...)
	}
	// new kind has checked the ids, so one that is missing is only left out for this workload.
	for i, c := range children {
		children[i].After = slices.DeleteFunc(c.After, func(id string) bool { return !ids[id] })
	}
	return children, nil
}

// ForgetDropped has no child wait for one that a hook has left out.
func ForgetDropped(before, after []phaseline.Child) {
	isDropped := map[string]bool{}
	for _, c := range before {
		isDropped[c.ID] = true
	}
	for _, c := range after {
		delete(isDropped, c.ID)
	}
	for i, c := range after {
		after[i].After = slices.DeleteFunc(slices.Clone(c.After), func(id string) bool { return isDropped[id] })
	}
}

func renderedTwice(id phaseline.Ref, first, second *marker.Document) error {
	if first == second {
		return fmt.Errorf("%s is rendered for two items of %s", id, first.ForEach().Text)
	}
	return fmt.Errorf("%s is rendered by both %s and %s", id, first.Position, second.Position)
}

func (r *rendering) childrenOf(document *marker.Document) (children []phaseline.Child, _ error) {
	selected, err := document.Expand(r.markers)
	if pending, isPending := errors.AsType[expression.PendingError](err); isPending {
		// Which objects are wanted is unknown, so this reason keeps the engine from pruning any.
		c, err := r.childOf(document, r.placeholder(document))
		c.Fault = phaseline.Wait(phaseline.ReasonDependencyNotReady,
			"the %s of %s is pending: %v", document.Kind.Kind, document.Position, pending)
		return []phaseline.Child{c}, err
	}
	for _, in := range selected {
		obj, err := document.Render(in)
		pending, isPending := errors.AsType[expression.PendingError](err)
		if err != nil && !isPending {
			return nil, err
		}
		c, err := r.childOf(document, obj)
		if err != nil {
			return nil, err
		}
		if isPending {
			c.Fault = phaseline.Wait(phaseline.ReasonInputMissing, "%s is pending: %v", identityOf(obj), pending)
		}
		children = append(children, c)
	}
	return children, err
}

// placeholder stands for a document's objects while their names are unknown.
func (r *rendering) placeholder(document *marker.Document) *unstructured.Unstructured {
	obj, err := document.Identity(r.markers)
	if err != nil || document.ForEach() != nil {
		obj.SetName("pending-" + strconv.Itoa(slices.Index(r.Documents, document)+1))
	}
	return obj
}

func (r *rendering) childOf(document *marker.Document, obj *unstructured.Unstructured) (c phaseline.Child, _ error) {
	if obj.GetName() == "" {
		return c, noNameError(document)
	}
	id := Place(obj, r.in.Own.GetNamespace(), r.in.Scope)
	c.Object = obj
	if id.GroupKind() == namespaceKind {
		// One that was there before may hold anything, so it is never ours to delete.
		c.IfExists = phaseline.Borrow
	}
	// Choices come from the manifest as it is written, since a field of the workload may add annotations.
	if err := c.Choose(r.metadata[document]); err != nil {
		return c, fmt.Errorf("%s, at %s: %w", id, document.Position, err)
	}
	return c, nil
}

func noNameError(document *marker.Document) error {
	hint := ""
	for _, mark := range document.MarksOn("metadata", "name") {
		if mark.Formula != nil {
			hint = ": `" + mark.Formula.Text + "` gives none"
		} else {
			hint = "; set " + mark.Ref().Path
		}
	}
	return fmt.Errorf("the %s of %s would have no name%s", document.Kind.Kind, document.Position, hint)
}

// Place puts a child into its workload's namespace, or else where kubectl would. It returns the child's identity.
func Place(obj *unstructured.Unstructured, namespace string, scope embedded.Scope) phaseline.Ref {
	namespace = cmp.Or(namespace, obj.GetNamespace(), metav1.NamespaceDefault)
	if !scope(obj.GroupVersionKind()) {
		namespace = ""
	}
	obj.SetNamespace(namespace)
	return identityOf(obj)
}

// identityOf has no version.
func identityOf(obj client.Object) phaseline.Ref {
	ref := phaseline.RefTo(obj)
	ref.Version = ""
	return ref
}
