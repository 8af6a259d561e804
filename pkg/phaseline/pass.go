package phaseline

import (
	"context"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/phaseline/phaseline/internal/kube/object"
	"github.com/phaseline/phaseline/internal/workload"
)

// Pass is one reconcile of one workload: its [Request], and the means to write and to report.
//
// Each write applies only to the object as it was read, and supersedes the pass if that has changed. It is refused
// while the workload is paused, simulated in a plan, and named in the pass's events. Return its error as it is.
type Pass[T client.Object] struct {
	*Request[T]

	passHandle
}

type passHandle = workload.Handle[*workload.Pass]

func newPass[T client.Object](pass *workload.Pass) *Pass[T] {
	return &Pass[T]{newRequest[T](pass.Request), workload.Wrap(pass)}
}

func (p *Pass[T]) engine() *workload.Pass { return workload.Unwrap(p) }

// Create creates an object that is no child, and updates obj with the reply. The one option is client.DryRunAll.
func (p *Pass[T]) Create(ctx context.Context, obj client.Object, opts ...client.CreateOption) error {
	return p.engine().Create(ctx, obj, opts...)
}

// Update calls edit, which changes obj, and patches the difference. It costs no request if there is none.
// obj may be pass.Object, whose metadata can be changed even during a pause.
// Clear the resource version of obj first if the change holds whatever else has happened to it.
func (p *Pass[T]) Update(ctx context.Context, obj client.Object, edit func()) error {
	return p.engine().Update(ctx, obj, edit)
}

// Delete deletes an object. One that has gone already is no error. pass.Object can be deleted even during a pause.
func (p *Pass[T]) Delete(ctx context.Context, obj client.Object) error {
	return p.engine().Delete(ctx, obj)
}

// BeforeWrite has check run once, before the pass's first write to another object. Its error stops every such write.
func (p *Pass[T]) BeforeWrite(check func(ctx context.Context) error) { p.engine().BeforeWrite(check) }

// Live reads from the API server, for decisions that a lagging cache must not make. Its reads requeue nothing.
func (p *Pass[T]) Live() client.Reader { return p.engine().Live() }

// ConfirmCurrent supersedes the pass if its workload has changed. Call it before anything that cannot be undone.
func (p *Pass[T]) ConfirmCurrent(ctx context.Context) error { return p.engine().ConfirmCurrent(ctx) }

// AddFinalizer makes a deletion of this workload wait for the steps that go before [CleanUp].
func (p *Pass[T]) AddFinalizer(ctx context.Context) error { return p.engine().AddFinalizer(ctx) }

// RemoveFinalizer undoes AddFinalizer.
func (p *Pass[T]) RemoveFinalizer(ctx context.Context) error { return p.engine().RemoveFinalizer(ctx) }

// Deleting reports whether the workload is being deleted.
func (p *Pass[T]) Deleting() bool { return p.engine().Deleting() }

// Orphaning reports whether its deletion was asked to leave the children.
func (p *Pass[T]) Orphaning() bool { return p.engine().Orphaning() }

// Orphan has the children left without their marks, as an orphaning deletion does. Call it in CleanUp.
func (p *Pass[T]) Orphan() { p.engine().Orphans = true }

// Paused reports whether [IsPaused] holds for the workload, and its kind does not ignore that.
func (p *Pass[T]) Paused() bool { return p.engine().Paused() }

// PauseChildren pauses the workloads among the children as a pause of this workload would, until a pass no longer
// calls it. It is for a workload that stands still because another object is paused.
func (p *Pass[T]) PauseChildren() { p.engine().PausesChildren = true }

// WaitsForTurn reports whether children keep their old form, since the workload waits for its turn in a rollout.
// It is known from create-resources on.
func (p *Pass[T]) WaitsForTurn() bool { return p.engine().IsWithheld }

// ReportDrift has the rest of the pass act as under [DriftAnnotation].
func (p *Pass[T]) ReportDrift() { p.engine().LeavesEdits = true }

// Render renders now, for a step that comes before create-resources. A pass renders only once.
func (p *Pass[T]) Render(ctx context.Context) error { return p.engine().Render(ctx) }

// SetFacts hands a value to the later steps of the pass.
func (p *Pass[T]) SetFacts(facts any) { p.engine().Facts = facts }

// Child returns what the pass has done with a child, of which it needs only the kind and the name.
// Without a namespace, that is looked for in the workload's too.
func (p *Pass[T]) Child(obj client.Object) ChildResult {
	pass := p.engine()
	kind, _ := object.KindOf(obj, pass.Scheme()) // A kind that is unknown was not rendered either.
	id := object.NewRef(kind, client.ObjectKeyFromObject(obj)).ID
	result, reached := pass.ResultOf(id)
	return ChildResult{reached, result.Live, string(result.Action), result.Err, result.Refused}
}

// GetChild is Get on the cache of children, however far the pass has come. Unlike Reader, it does not have every object
// of the kind cached. With [ConfirmAbsence] it also finds an object that is yet to be taken over.
func (p *Pass[T]) GetChild(
	ctx context.Context, key client.ObjectKey, obj client.Object, opts ...client.GetOption,
) error {
	return p.engine().GetChild(ctx, key, obj, opts...)
}

// Outcome returns how the pass has gone so far. In ReportStatus, it is what the conditions will show.
func (p *Pass[T]) Outcome() Outcome { return OutcomeOf(p.engine().Outcome()) }

// Phase names the step that Outcome belongs to. It is empty if all are done.
func (p *Pass[T]) Phase() string { return p.engine().Progress.Step }

// Ready reports whether all steps are done, and the workload is not being deleted.
func (p *Pass[T]) Ready() bool { return p.Outcome().State == Done && !p.Deleting() }

// Stored returns a copy of the workload as the API server has it, without this pass's changes to its status.
func (p *Pass[T]) Stored() T {
	stored, _ := p.engine().Stored().(T)
	return stored
}

// SetStatusFields adds JSON data to the status, for fields that the kind's CRD has and its Go type lacks.
func (p *Pass[T]) SetStatusFields(fields map[string]any) { p.engine().StatusFields = fields }

// Warnings returns those of the render, or of the last pass if this one has not rendered.
func (p *Pass[T]) Warnings() []string { return p.engine().Record.Warnings }

// SetWarnings replaces them, unless a render follows that has warnings.
func (p *Pass[T]) SetWarnings(warnings []string) { p.engine().SetWarnings(warnings) }

// Event emits an event on the workload, about something that the pass has done.
func (p *Pass[T]) Event(eventType, reason, message string) {
	p.engine().Event(eventType, reason, message)
}

// Announce is Event for news that goes with a change of the status. It is dropped unless the pass writes that.
func (p *Pass[T]) Announce(eventType, reason, message string) {
	p.engine().Announce(eventType, reason, message)
}

// AnnounceFailure announces a Warning, unless the last pass has ended with the same failure.
func (p *Pass[T]) AnnounceFailure(reason string, failure error) {
	p.engine().AnnounceFailure(reason, failure)
}

// KeepNotes stores, beside the generated values, what a later pass or CleanUp needs and the status must not show.
func (p *Pass[T]) KeepNotes(ctx context.Context, notes map[string]string) error {
	return p.engine().KeepNotes(ctx, notes)
}

// Note returns what KeepNotes has stored under a name, and has it masked in messages.
func (p *Pass[T]) Note(ctx context.Context, name string) (value string, found bool, err error) {
	return p.engine().Note(ctx, name)
}

// RestoredNote returns a note that has come back from a backup, or "". It masks nothing.
func (p *Pass[T]) RestoredNote(ctx context.Context, name string) (string, error) {
	return p.engine().RestoredNote(ctx, name)
}
