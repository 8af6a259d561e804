package workload

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/phaseline/phaseline/internal/child"
	"github.com/phaseline/phaseline/internal/object"
	"github.com/phaseline/phaseline/internal/outcome"
	"github.com/phaseline/phaseline/internal/report"
)

// This file makes FanOut the origin of parts.

// slowPass is the time from which a whole's parts get only half of the workers, and so cannot starve the others.
const slowPass = 3 * time.Second

var errTerminating = outcome.Wait(outcome.ReasonTerminating, "the subject is terminating")

func (f *FanOut[W, P]) open(ctx context.Context, key client.ObjectKey) (*Pass[*Part[P]], error) {
	namespace, name, _ := strings.Cut(key.Namespace, "/")
	subject := child.ParseSubject(key.Name)

	f.mu.Lock()
	w := f.wholes[client.ObjectKey{Namespace: namespace, Name: name}]
	if w == nil {
		f.mu.Unlock()
		return nil, nil
	}
	if w.slow && w.busy >= max(1, f.Manager.Workers/2) || w.assigned.lacksFile(subject) && w.isAwaitingFiles() {
		f.mu.Unlock()
		return nil, outcome.Supersede("other parts of %s go first", name).After(time.Second)
	}
	w.busy, w.state(subject).busy = w.busy+1, true
	assigned, owner, record, isFirst := w.assigned, w.owner, w.record.DeepCopy(), w.state(subject).awaited
	f.mu.Unlock()

	pass := f.newPass(ctx, key, nil)
	part, err := f.find(ctx, pass, assigned, owner, subject)
	if part == nil {
		part = &Part[P]{Unstructured: nameOnly(object.Ref{ID: subject, Version: "v1"})}
	}
	part.Plan, part.whole, part.assigned, part.isFirst = assigned.Plan, w, assigned, isFirst
	if err == nil && part.Standing == Terminating {
		err = errTerminating
	}
	pass.Object, pass.obstacle, pass.revision = part, err, assigned.Revision+part.GetResourceVersion()

	// A subject is nobody's workload here: its deletion and its finalizers are not the part's.
	stored := nameOnly(object.RefTo(part))
	stored.SetUID(part.GetUID())
	stored.SetResourceVersion(part.GetResourceVersion())
	if pass.adopt(stored, owner.Part(part, f.standIn)) {
		pass.memory.record.FinishedJobs = record.FinishedJobs
	}
	pass.memory.record.ChildKinds = record.ChildKinds
	pass.recall()
	if part.Standing != Selected {
		pass.Rendered, pass.Record.Warnings = &Rendered{Owner: pass.Owner}, nil
	} else if err == nil {
		pass.steadyChance(ctx, assigned.Revision+f.behaviour.Revision(part))
	}
	// A file that has moved may well render the same child.
	pass.departed = func(writer child.Writer) bool { return writer.ID == owner.ID && assigned.lacksFile(writer.Subject()) }
	return pass, nil
}

func nameOnly(ref object.Ref) *unstructured.Unstructured {
	obj := &unstructured.Unstructured{}
	obj.SetGroupVersionKind(ref.GVK())
	obj.SetNamespace(ref.Namespace)
	obj.SetName(ref.Name)
	return obj
}

// find reads the subject. It is no input of the render in the engine's eyes, since reporting on it changes it.
func (f *FanOut[W, P]) find(ctx context.Context, pass *Pass[*Part[P]], assigned *Assignment[P], owner child.Owner, subject object.ID) (*Part[P], error) {
	if err := pass.Cluster.ActAs(assigned.User); err != nil {
		return nil, err
	}
	absent := &Part[P]{Unstructured: nameOnly(object.Ref{ID: subject, Version: "v1"}), Standing: Gone}
	switch {
	case assigned.Withdraw:
		absent.Standing = Withdrawn
		return absent, nil
	case subject.GroupKind() == object.File && assigned.Files.Has(subject.Name):
		return &Part[P]{Unstructured: absent.Unstructured, Standing: Selected}, nil
	case subject.GroupKind() == object.File:
		return absent, nil
	}

	gvk, err := pass.Cluster.AnyVersion(ctx, subject.GroupKind().WithVersion(cmp.Or(assigned.Kind.Version, "v1")))
	if _, missing := pass.Cluster.Definition(ctx, gvk); err != nil || missing != nil {
		return nil, cmp.Or(err, missing)
	}
	reader, candidate := pass.Cluster.NewReader(&pass.secrets), &metav1.PartialObjectMetadata{}
	candidate.SetGroupVersionKind(gvk)
	if err := reader.Get(ctx, subject.Key(), candidate); apierrors.IsNotFound(err) {
		return absent, nil
	} else if err != nil {
		return nil, err
	}
	return f.judge(ctx, reader, assigned, owner.Part(candidate, f.standIn), candidate)
}

func (f *FanOut[W, P]) judge(ctx context.Context, reader client.Reader, assigned *Assignment[P], owner child.Owner, candidate *metav1.PartialObjectMetadata) (*Part[P], error) {
	part := &Part[P]{Unstructured: nameOnly(object.RefTo(candidate)), Plan: assigned.Plan, Standing: Unselected}
	part.SetUID(candidate.UID)
	part.SetLabels(candidate.Labels)
	if candidate.DeletionTimestamp != nil {
		part.Standing = Terminating
		return part, nil
	}
	if candidate.GroupVersionKind() != assigned.Kind || !assigned.isCandidate(candidate) || owner.HasSiblingOn(candidate) {
		return part, nil
	}
	selected, err := f.behaviour.Select(ctx, reader, assigned.Plan, candidate)
	if apierrors.IsNotFound(err) {
		return nil, outcome.Supersede("%s has gone meanwhile", owner.Ref)
	}
	if err != nil {
		return nil, err
	}
	if selected != nil {
		part.Unstructured, part.Standing = selected, Selected
	}
	return part, nil
}

// close reports on the subject and to the whole. Parts emit no events but those of failures: there may be thousands.
func (f *FanOut[W, P]) close(ctx context.Context, pass *Pass[*Part[P]], found report.Report) (err error) {
	part := pass.Object
	pass.memory.record = found.Record
	pass.keepChance()
	for action, changed := range pass.changes {
		pass.Log.V(1).Info(string(action) + " " + nameChildren(changed))
	}

	silent := found.Outcome.State == outcome.Superseded || found.Outcome.Reason == outcome.ReasonRecordingKinds
	if part.Standing == Terminating {
		found.Outcome = outcome.Of(nil)
	} else if !silent && f.isCurrent(part) {
		err = f.behaviour.Report(ctx, pass, found)
	}
	if found.Outcome = outcome.Of(outcome.Join(found.Outcome, err)); found.Outcome.State == outcome.Superseded {
		silent = true
	}

	whole := f.settle(pass, found, silent)
	if found.Outcome.Reason == outcome.ReasonRecordingKinds {
		return outcome.Postpone("the kinds of the children are being recorded")
	}
	if !silent {
		f.tell(pass, whole, found.Outcome)
	}
	return err
}

func (f *FanOut[W, P]) isCurrent(part *Part[P]) bool {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.wholes[part.whole.key] == part.whole
}

// settle hands the end of a pass to the whole, and returns that as it is stored.
func (f *FanOut[W, P]) settle(pass *Pass[*Part[P]], found report.Report, silent bool) *unstructured.Unstructured {
	f.mu.Lock()
	defer f.mu.Unlock()
	part, w := pass.Object, pass.Object.whole
	state := w.state(pass.Owner.ID)
	w.busy, state.busy, w.slow = w.busy-1, false, time.Since(pass.Now) > slowPass

	if state.wantsKinds = found.Outcome.Reason == outcome.ReasonRecordingKinds; state.wantsKinds {
		state.record.ChildKinds = found.Record.ChildKinds
		if len(unionOfKinds(slices.Clone(w.record.ChildKinds), found.Record.ChildKinds)) == len(w.record.ChildKinds) {
			pass.Cluster.Wake()
		} else {
			w.wake(0)
		}
	}
	if silent {
		return w.stored
	}

	before := *state
	state.awaited = state.awaited && part.assigned != w.assigned
	state.counted, state.end, state.record = part.Standing == Selected, found.Outcome, found.Record
	state.end.WakeAfter = 0

	// A candidate has to stay, to be woken by what else Select reads.
	candidate := part.Standing == Selected || part.Standing != Gone && part.GroupVersionKind() == w.assigned.Kind && w.assigned.isCandidate(part)
	if !candidate && !state.awaited && found.Outcome.State == outcome.Done && len(found.Children) == 0 && part.Standing != Terminating {
		pass.isLast = true
		delete(w.parts, pass.Owner.ID)
	}
	if before.awaited || before.counted != state.counted || before.end != state.end || !equality.Semantic.DeepEqual(before.record, state.record) {
		w.wake(tallyDelay)
	}
	return w.stored
}

// tell emits a Warning for a new failure: on the subject, or on the whole if that is no object or could not be read.
func (f *FanOut[W, P]) tell(pass *Pass[*Part[P]], whole *unstructured.Unstructured, end outcome.Outcome) {
	message, about := PartMessage(object.RefTo(whole).ID, pass.Owner.ID, end.Message), pass.stored
	if about.GetUID() == "" {
		about = whole
	}
	wasReported := pass.Object.assigned.WasReported
	known := end.Message == pass.memory.reported.Message || pass.Object.isFirst && wasReported != nil && wasReported(message)
	if end.IsFailure() && !known {
		f.warn(about, outcome.ReasonFailed, message)
	}
	pass.memory.reported = end
}

// PartMessage says whose message it is.
func PartMessage(whole, subject object.ID, message string) string {
	return shorten(fmt.Sprintf("%s for %s: %s", whole, subject, message), maxNote)
}
