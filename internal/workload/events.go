package workload

import (
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/phaseline/phaseline/internal/engine/outcome"
	"github.com/phaseline/phaseline/internal/engine/report"
)

const (
	// MaxEventMessage is the limit of events.k8s.io for the text of an event. maxMessage is ours for a condition.
	MaxEventMessage = 1024
	maxMessage      = 4096

	reasonWarning = "SpecWarning"
	reasonNotice  = "Notice"
)

// Event is a Kubernetes event that has yet to be emitted.
type Event struct{ Type, Reason, Message string }

// Event emits an event on the workload.
func (p *Pass) Event(eventType, reason, message string) {
	p.reconciler.Emit(p.Current, Event{eventType, reason, Shorten(p.Secrets.Mask(message), MaxEventMessage)})
}

// Announce is Event, provided that the pass writes the status.
func (p *Pass) Announce(eventType, reason, message string) {
	p.news = append(p.news, Event{eventType, reason, message})
}

// AnnounceFailure announces a Warning, unless the last pass ended with the same failure.
func (p *Pass) AnnounceFailure(reason string, failure error) {
	if !strings.Contains(p.memory.reported.Message, p.Secrets.Mask(failure.Error())) {
		p.Announce(corev1.EventTypeWarning, reason, failure.Error())
	}
}

// Notice notes something that has just happened and deserves a Warning event.
func (p *Pass) Notice(messages ...string) { p.notices = append(p.notices, messages...) }

func (r *Reconciler) emitChanges(pass *Pass) {
	for _, change := range pass.Changes() {
		pass.Log.Info(change.Message)
	}
	r.Emit(pass.Current, pass.notableChanges()...)
	for i, notice := range pass.notices {
		pass.notices[i] = pass.Secrets.Mask(notice)
	}
	r.Emit(pass.Current, Warning(reasonNotice, pass.notices...)...)
}

// newTrouble returns a Warning for a failure, and one for the render's warnings, where they are new.
func (p *Pass) newTrouble(found report.Report) (trouble []Event) {
	if found.Outcome.IsFailure() && found.Outcome.Message != p.memory.reported.Message {
		trouble = Warning(found.Outcome.Reason, found.Outcome.Message)
	}
	unseen := slices.DeleteFunc(slices.Clone(found.Record.Warnings), func(text string) bool {
		return slices.Contains(p.memory.record.Warnings, text)
	})
	return append(trouble, Warning(reasonWarning, unseen...)...)
}

// newDrift returns a Warning for edits that are left alone, if they are not those of the last pass.
func (p *Pass) newDrift(found report.Report) []Event {
	if len(found.Drift) == 0 || slices.Equal(found.Drift, p.memory.drift) {
		return nil
	}
	return Warning(report.ReasonEdited, found.Drift.String())
}

// Warning returns one event for all the messages, or none if there are none.
func Warning(reason string, messages ...string) []Event {
	if len(messages) == 0 {
		return nil
	}
	return []Event{{corev1.EventTypeWarning, reason, Shorten(outcome.List(messages, "; "), MaxEventMessage)}}
}

// Emit emits events on an object.
func (r *Reconciler) Emit(workload client.Object, events ...Event) {
	for _, e := range events {
		r.Recorder.Eventf(workload, nil, e.Type, e.Reason, "Reconcile", "%s", e.Message)
	}
}

// Shorten cuts text to at most limit bytes of valid UTF-8.
func Shorten(text string, limit int) string {
	const ellipsis = "..."
	if len(text) > limit {
		text = text[:limit-len(ellipsis)] + ellipsis
	}
	return strings.ToValidUTF8(text, "")
}
