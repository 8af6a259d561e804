// Package offline renders workloads from files, with the code that the operator runs.
package offline

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/phaseline/phaseline/internal/engine/child"
	"github.com/phaseline/phaseline/internal/engine/outcome"
	"github.com/phaseline/phaseline/internal/kube/manifest"
	"github.com/phaseline/phaseline/internal/kube/object"
	"github.com/phaseline/phaseline/internal/operator/module"
	"github.com/phaseline/phaseline/internal/workload"
)

// maxGenerations bounds a recursive render, in which a workload could render its own kind for ever.
const maxGenerations = 10

// Options choose what is rendered.
type Options struct {
	Operator child.Operator
	Modules  module.Set
	// Recursive renders the children that are workloads in turn.
	Recursive bool
	// Bare leaves out owner references and bookkeeping, for children that are applied by hand.
	Bare bool
}

// Output is what a render gave.
type Output struct {
	Objects   []*unstructured.Unstructured
	Warnings  []string
	Workloads int
}

// Render renders each workload among the documents, with all of them as its cluster.
// A workload that fails does not keep the others from the output; the error names each one.
func Render(ctx context.Context, documents []manifest.Document, options Options) (Output, error) {
	r, err := newRenderer(documents, options)
	if err != nil {
		return Output{}, err
	}
	for generation := 1; len(documents) > 0; generation++ {
		if generation > maxGenerations {
			r.fail(documents[0], fmt.Sprintf("workloads render workloads more than %d levels deep", maxGenerations))
			break
		}
		var children []manifest.Document
		for _, document := range r.load(ctx, documents) {
			children = append(children, r.render(ctx, document)...)
		}
		if !options.Recursive {
			break
		}
		documents = children
	}
	return r.output, errors.Join(r.errs...)
}

type renderer struct {
	Options
	files    *fileReader
	admitter *Admitter
	kinds    []module.Kind

	output Output
	warned map[string]bool
	// inTurn has the children that were rendered with their workload, so that Recursive does not repeat them.
	inTurn map[object.ID]bool
	errs   []error
}

func newRenderer(documents []manifest.Document, options Options) (*renderer, error) {
	scheme, schemeErr := options.Modules.Scheme()
	crds, crdErr := options.Modules.CRDs()
	kinds, kindErr := options.Modules.Kinds(options.Operator)
	admitter, err := NewAdmitter(options.Modules)
	if err := cmp.Or(schemeErr, crdErr, kindErr, err); err != nil {
		return nil, err
	}

	var definitions []*unstructured.Unstructured
	for _, document := range documents {
		definitions = append(definitions, document.Object)
	}
	for _, crd := range crds {
		definition, err := object.ToUnstructured(crd, scheme)
		if err != nil {
			return nil, err
		}
		definitions = append(definitions, definition)
	}
	scope := object.Scope(BuiltInScope).Except(options.Modules.ClusterScoped()).With(definitions)
	return &renderer{
		Options: options, files: newFileReader(scheme, scope, definitions), admitter: admitter, kinds: kinds,
		warned: map[string]bool{}, inTurn: map[object.ID]bool{},
	}, nil
}

// load makes the valid documents readable, and returns them. Of two with one identity, the later counts.
func (r *renderer) load(ctx context.Context, documents []manifest.Document) []manifest.Document {
	var loaded []manifest.Document
	position := map[object.ID]int{}
	for _, document := range documents {
		obj := document.Object.DeepCopy()
		document.Object = obj
		if r.files.scope(obj.GroupVersionKind()) {
			obj.SetNamespace(cmp.Or(obj.GetNamespace(), metav1.NamespaceDefault))
		} else {
			obj.SetNamespace("")
		}
		child.FoldStringData(obj)
		if obj.GroupVersionKind().GroupKind() == object.Namespace {
			obj.SetLabels(labels.Merge(obj.GetLabels(), labels.Set{corev1.LabelMetadataName: obj.GetName()}))
		}

		warnings, problems := r.admitter.Admit(ctx, obj)
		r.warn(document, warnings...)
		r.fail(document, problems...)
		if len(problems) > 0 || obj.GetName() == "" {
			continue
		}
		id := object.RefTo(obj).ID
		r.files.put(id, obj)
		if at, repeated := position[id]; repeated {
			r.warn(document, "replaces the one in "+loaded[at].Source)
			loaded[at] = document
			continue
		}
		position[id] = len(loaded)
		loaded = append(loaded, document)
	}
	return loaded
}

func (r *renderer) render(ctx context.Context, document manifest.Document) (children []manifest.Document) {
	for _, k := range r.kinds {
		isDone := k.Kind.Report == workload.InMetadata && r.inTurn[object.RefTo(document.Object).ID]
		if isDone || !selects(k, document.Object) {
			continue
		}
		r.output.Workloads++
		all, err := r.preview(ctx, k, document.Object)
		if err != nil {
			r.fail(document, err.Error())
		}
		for _, rendered := range all {
			children = append(children, r.add(document, rendered)...)
		}
	}
	return children
}

func selects(k module.Kind, obj *unstructured.Unstructured) bool {
	return k.GVK == obj.GroupVersionKind() && k.Kind.IsWorkload(obj)
}

// preview renders a workload, and in turn each of its children that a kind with Report InMetadata selects.
func (r *renderer) preview(
	ctx context.Context, k module.Kind, obj *unstructured.Unstructured,
) ([]*workload.Rendered, error) {
	world := workload.World{
		Reader: r.files, Kinds: r.files, Scheme: r.files.scheme, Scope: r.files.scope, Secrets: &r.files.secrets,
	}
	all, err := k.Origin.Preview(ctx, obj, world)
	if err != nil {
		return nil, err
	}
	for _, rendered := range all {
		for _, c := range rendered.Prepared {
			for _, next := range r.kinds {
				if next.Kind.Report != workload.InMetadata || c.Write == child.Hold || !selects(next, c.Body) {
					continue
				}
				more, err := next.Origin.Preview(ctx, c.Body, world)
				if err != nil {
					return nil, err
				}
				all = append(all, more...)
				r.inTurn[c.Ref.ID] = true
			}
		}
	}
	return all, nil
}

func (r *renderer) add(document manifest.Document, rendered *workload.Rendered) (children []manifest.Document) {
	source := ""
	if rendered.Owner.HasParent() {
		source = rendered.Owner.String() + ": "
	}
	report := func(err error) {
		if outcome.Of(err).IsFailure() {
			r.fail(document, source+err.Error())
		} else if err != nil {
			r.warn(document, source+err.Error())
		}
	}
	report(rendered.Err)
	if rendered.Missing != "" {
		r.warn(document, source+rendered.Missing+", so the operator would change nothing that exists")
	}
	r.warn(document, rendered.Warnings...)

	for _, job := range rendered.OnDelete {
		if job.Run != "" {
			r.warn(document, fmt.Sprintf("Job %s is left out, since it runs only on deletion", job.Name))
		}
	}
	for _, prepared := range rendered.Prepared {
		report(prepared.Fault)
		if prepared.Write == child.Hold {
			continue
		}
		existing := r.files.objects[prepared.Ref.ID]
		if existing != nil && prepared.IfExists == child.Borrow && !rendered.Owner.IsReferencedBy(existing) {
			prepared.Policy = prepared.Policy.With(child.Borrowed)
		}
		obj := prepared.Body
		if !r.Bare {
			obj = prepared.Marked(rendered.Owner)
		}
		if prepared.Write == child.CreateAndForget && existing == nil {
			// The next workload that wants it finds it, as it would in a cluster.
			r.files.put(prepared.Ref.ID, obj)
		}
		r.output.Objects = append(r.output.Objects, obj)
		children = append(children, manifest.Document{Object: obj, Source: document.Source})
	}
	for _, patch := range rendered.Patches {
		patched, err := object.ToUnstructured(patch.After, r.files.scheme)
		report(err)
		if err == nil {
			r.output.Objects = append(r.output.Objects, patched)
		}
	}
	return children
}

func (r *renderer) warn(document manifest.Document, messages ...string) {
	for _, message := range messages {
		if warning := r.about(document, message); !r.warned[warning] {
			r.warned[warning] = true
			r.output.Warnings = append(r.output.Warnings, warning)
		}
	}
}

func (r *renderer) fail(document manifest.Document, messages ...string) {
	for _, message := range messages {
		r.errs = append(r.errs, errors.New(r.about(document, message)))
	}
}

func (r *renderer) about(document manifest.Document, message string) string {
	name := strings.TrimSpace(object.RefTo(document.Object).String())
	return fmt.Sprintf("%s: %s: %s", document.Source, name, r.files.secrets.Mask(message))
}
