package templates

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	templatingv1 "github.com/phaseline/phaseline/apis/templating/v1"
	"github.com/phaseline/phaseline/pkg/fanout"
	"github.com/phaseline/phaseline/pkg/phaseline"
)

// templateWorkload is a Template, which only selects its sources and counts them.
type templateWorkload struct {
	phaseline.Base[*templatingv1.Template]
	options  *Options
	archives archives
	sources  *fanout.FanOut[*templatingv1.Template, *compiledTemplate]
}

// Render compiles the Template for its sources, and has no children.
func (*templateWorkload) Render(ctx context.Context, req *templateRequest) (phaseline.Desired, error) {
	t := newCompiledTemplate(req.Object)
	warnings, err := t.locate(ctx, req)
	t.invalid = t.choices.explain(t.compile())
	return phaseline.Desired{Facts: t, Warnings: warnings}, err
}

func (w *templateWorkload) preview(ctx context.Context, req *templateRequest) (phaseline.Desired, error) {
	desired, err := w.Render(ctx, req)
	t, _ := desired.Facts.(*compiledTemplate)
	if err := cmp.Or(err, t.invalid); err != nil {
		return desired, err
	}
	if t.spec.Source.GitRepository != nil {
		desired.Warnings = append(desired.Warnings,
			fieldRepository+": files are not downloaded, so nothing is rendered")
	} else {
		desired.Facts = t.assignment(w.options)
	}
	return desired, nil
}

func (w *templateWorkload) selectSources(ctx context.Context, pass *templatePass) error {
	if pass.Paused() {
		w.sources.Suspend(pass.Request)
		return nil
	}
	t, err := w.prepare(ctx, pass)
	switch {
	case err == nil:
		return w.sources.Assign(ctx, pass.Request, t.assignment(w.options))
	case phaseline.OutcomeOf(err).Reason == phaseline.ReasonRenderFailed:
		// A CRD may have lost a field that the selectors rely on, and the sources would then seem to match no more.
		w.sources.Suspend(pass.Request)
	default:
		w.sources.Interrupt(pass.Request)
	}
	return err
}

func (w *templateWorkload) prepare(ctx context.Context, pass *templatePass) (t *compiledTemplate, err error) {
	setFinalizer := pass.RemoveFinalizer
	if pass.Object.Spec.DeletionPolicy == templatingv1.DeletionDelete {
		setFinalizer = pass.AddFinalizer
	}
	if err := setFinalizer(ctx); err != nil {
		return nil, err
	}
	if err := pass.Render(ctx); err != nil {
		return nil, err
	}
	t, _ = pass.Facts().(*compiledTemplate)
	if t.spec.Source.GitRepository == nil {
		return t, nil
	}
	t.archive, err = w.fetchArchive(ctx, pass.Request)
	if err != nil {
		return nil, err
	}
	return t, t.matchFiles()
}

// CheckReady reports the worst outcome among the sources. Each source has retries of its own.
func (w *templateWorkload) CheckReady(_ context.Context, req *templateRequest) error {
	counted, err := w.sources.Tally(req)
	switch {
	case err != nil:
		return err
	case counted.Spec.invalid != nil:
		return phaseline.Stall(phaseline.ReasonRenderFailed,
			"%s: %v", phaseline.RefTo(req.Object), counted.Spec.invalid)
	case len(counted.Unready) == 0:
		return nil
	}
	worst := slices.MinFunc(counted.Unready, worstFirst)
	end := phaseline.Wait(worst.Reason, "%s", worst.Summary)
	if worst.IsFailure() {
		end.State = phaseline.Stalled
		end.RetriedElsewhere = worst.State == phaseline.Failed || worst.RetriedElsewhere
	}
	return end
}

// withdraw prunes all children, if the Template asks for that, and waits until they are gone.
func (w *templateWorkload) withdraw(ctx context.Context, pass *templatePass) error {
	if pass.Object.Spec.DeletionPolicy != templatingv1.DeletionDelete || pass.Orphaning() {
		return nil
	}
	err := w.sources.Assign(ctx, pass.Request, assignment{
		Spec:     newCompiledTemplate(pass.Object),
		Revision: fmt.Sprint(pass.Object.Generation),
		User:     w.options.user(pass.Object.Spec.ServiceAccount),
		Withdraw: true,
	})
	if err != nil {
		return err
	}
	return w.CheckReady(ctx, pass.Request)
}
