package templates

import (
	"context"
	"errors"
	"fmt"

	"github.com/gobwas/glob"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/sets"

	templatingv1 "github.com/phaseline/phaseline/apis/templating/v1"
	"github.com/phaseline/phaseline/internal/template"
)

// compiledTemplate is shared by the sources of a Template, which do not change it.
type compiledTemplate struct {
	template *templatingv1.Template
	spec     *templatingv1.TemplateSpec

	// The sources are selected by source, or are files: those of archive that glob matches.
	source  *selector
	glob    glob.Glob
	archive *archive
	files   sets.Set[string]
	// target is nil where the source itself is patched.
	target *selector

	entries   []entry
	documents *template.Template
	choices   *authoredChoices
	patches   []patch
	marker    string
	copyTo    labels.Selector
	// invalid says why the Template cannot be compiled. Each source then fails with it.
	invalid error
}

func newCompiledTemplate(template *templatingv1.Template) *compiledTemplate {
	template = template.DeepCopy()
	return &compiledTemplate{template: template, spec: &template.Spec, choices: newAuthoredChoices()}
}

// locate finds the kinds of the sources and the targets.
func (t *compiledTemplate) locate(ctx context.Context, req *templateRequest) (warnings []string, err error) {
	if repository := t.spec.Source.GitRepository; repository != nil {
		if repository.Name == "" || repository.Namespace == "" {
			return nil, errors.New(fieldRepository + ": name and namespace are required")
		}
		if len(t.spec.Patches)+len(t.spec.JSONPatches) > 0 || t.spec.CopyToNamespaces != nil {
			warnings = []string{"patches and copies do not apply to the files of " + fieldRepository}
		}
		t.glob, err = compileGlob(req, repository.Glob)
		return warnings, err
	}

	t.source, err = newSelector(ctx, req, "spec.source", t.spec.Source)
	if err != nil {
		return nil, err
	}
	if t.spec.PatchTarget.Kind == "" {
		return t.source.warnings, nil
	}
	t.target, err = newSelector(ctx, req, "spec.patchTarget", t.spec.PatchTarget)
	if err != nil {
		return nil, err
	}
	return append(t.source.warnings, t.target.warnings...), nil
}

func (t *compiledTemplate) compile() (err error) {
	t.marker = markerOf(t.template.Name)
	t.entries = make([]entry, len(t.spec.Resources))
	for i, resource := range t.spec.Resources {
		text := t.choices.tagIn(string(resource.Raw))
		t.entries[i], err = compileEntry(fmt.Sprintf("spec.resources[%d]", i), []byte(text))
		if err != nil {
			return err
		}
	}
	t.documents, err = template.Compile(fieldResourcesTemplate, t.choices.tagIn(t.spec.ResourcesTemplate))
	if err != nil {
		return err
	}
	t.patches, err = compilePatches(t.spec)
	if err != nil {
		return err
	}
	if copies := t.spec.CopyToNamespaces; copies != nil {
		t.copyTo, err = metav1.LabelSelectorAsSelector(copies.NamespaceSelector)
		if err != nil {
			return fmt.Errorf("spec.copyToNamespaces.namespaceSelector: %w", err)
		}
	}
	return nil
}

func (t *compiledTemplate) assignment(options *Options) assignment {
	assigned := assignment{
		Spec:            t,
		Revision:        fmt.Sprint(t.template.Generation),
		User:            options.user(t.spec.ServiceAccount),
		Files:           t.files,
		SourcesMayPause: t.spec.AllowSourcePause,
		WasReported:     t.wasReported,
	}
	if t.target != nil {
		assigned.Revision += t.target.gvk.String()
	}
	if t.source == nil {
		// A file's templates see the Template.
		assigned.Revision += fmt.Sprint(t.archive.id, t.template.Labels, t.template.Annotations)
		return assigned
	}
	assigned.Kind, assigned.Labels = t.source.gvk, t.source.labels
	assigned.NoneSelected = fmt.Sprintf("no %s in the input matches spec.source", t.source.gvk.Kind)
	assigned.Revision += fmt.Sprint(t.source.gvk, t.source.namespaced)
	return assigned
}
