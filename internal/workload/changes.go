package workload

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/phaseline/phaseline/internal/engine/apply"
	"github.com/phaseline/phaseline/internal/engine/child"
	"github.com/phaseline/phaseline/internal/kube/object"
)

// change is one write of a pass.
type change struct {
	obj *unstructured.Unstructured
	// repaired is the edit that it has undone. followsRender is set if it was made for what the render asks.
	repaired      *apply.Edit
	followsRender bool
}

// Changed notes a write that is not the render's doing, for the pass's events.
func (p *Pass) Changed(action apply.Action, obj *unstructured.Unstructured) {
	p.changes[action] = append(p.changes[action], change{obj: obj})
}

// ChangedChild notes the write of a rendered child. That brings another pass only if this one has gone by an earlier
// state of its children, or has a Job to record.
func (p *Pass) ChangedChild(result apply.Result, obj *unstructured.Unstructured) {
	p.changes[result.Action] = append(p.changes[result.Action], change{obj, result.Repaired, result.IsNewRender})
	if p.hasReadChildren || obj.GroupVersionKind().GroupKind() == object.Job {
		p.Cluster.Requeue()
	}
}

// RemovedChild notes the deletion of a child that is no longer wanted.
func (p *Pass) RemovedChild(obj *unstructured.Unstructured) {
	p.changes[apply.Deleted] = append(p.changes[apply.Deleted], change{obj: obj, followsRender: !p.Deleting()})
}

// Changes returns one event for each sort of write that the pass has made, and each cause of those.
func (p *Pass) Changes() []Event {
	return p.eventsFor(func(apply.Action, change) bool { return true })
}

// notableChanges is Changes without the first children of a new workload, which its status tells of. An event costs the
// API server as much as a child.
func (p *Pass) notableChanges() []Event {
	return p.eventsFor(func(action apply.Action, c change) bool {
		return action != apply.Created || !c.followsRender || p.Record.Provisioned
	})
}

// DisruptiveChanges is Changes for repairs, and for children that have pods or are workloads, unless they are the
// first of a new workload.
func (p *Pass) DisruptiveChanges() []Event {
	return p.eventsFor(func(action apply.Action, c change) bool {
		isChange := action == apply.Updated || action == apply.Created && len(p.Cause.Inputs) > 0
		if c.repaired != nil || !isChange || !c.followsRender {
			return c.repaired != nil
		}
		_, makesPods := object.PodSelector(c.obj)
		return makesPods || child.IsWorkload(c.obj)
	})
}

func (p *Pass) eventsFor(includes func(apply.Action, change) bool) (events []Event) {
	for _, action := range []apply.Action{apply.Created, apply.Updated, apply.Deleted} {
		if len(p.changes[action]) == 0 {
			continue
		}
		byCause := map[string][]*unstructured.Unstructured{}
		for _, c := range p.changes[action] {
			if includes(action, c) {
				cause := p.causeOf(c)
				byCause[cause] = append(byCause[cause], c.obj)
			}
		}
		verb := string(action)
		for _, cause := range slices.Sorted(maps.Keys(byCause)) {
			names := nameObjects(byCause[cause], MaxEventMessage-len(verb+" "+cause))
			events = append(events, Event{corev1.EventTypeNormal, verb, verb + " " + names + cause})
		}
	}
	return events
}

// causeOf returns the end of an event's message, which is empty if the cause is not known.
func (p *Pass) causeOf(c change) (cause string) {
	if c.repaired != nil {
		// The key of a list item is a value like any other.
		cause = " to repair " + p.Secrets.Mask(c.repaired.String())
	} else if changed := p.Cause.String(); c.followsRender && changed != "" {
		cause = " because of " + changed
	}
	return Shorten(cause, MaxEventMessage/2)
}

// nameObjects lists as many children as there is room for, without repeating a kind: "Role a, b; Secret c".
func nameObjects(children []*unstructured.Unstructured, room int) string {
	room -= len(" and 1000000 more")
	var text strings.Builder
	children = slices.SortedStableFunc(slices.Values(children), func(a, b *unstructured.Unstructured) int {
		return strings.Compare(a.GetKind(), b.GetKind())
	})
	for i, obj := range children {
		next := ", " + obj.GetName()
		if i == 0 {
			next = obj.GetKind() + " " + obj.GetName()
		} else if obj.GetKind() != children[i-1].GetKind() {
			next = "; " + obj.GetKind() + " " + obj.GetName()
		}
		if text.Len()+len(next) > room {
			return fmt.Sprintf("%s and %d more", text.String(), len(children)-i)
		}
		text.WriteString(next)
	}
	return text.String()
}
