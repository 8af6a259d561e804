package overview

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/phaseline/phaseline/apis/status"
	"github.com/phaseline/phaseline/internal/engine/inventory"
	"github.com/phaseline/phaseline/internal/engine/outcome"
	"github.com/phaseline/phaseline/internal/engine/readiness"
	"github.com/phaseline/phaseline/internal/kube/object"
)

func (s *scan) nodeOf(ctx context.Context, obj *unstructured.Unstructured) *Node {
	id := object.RefTo(obj).ID
	if n, seen := s.nodes[id]; seen {
		return n
	}
	// A workload that is its own descendant shows there as a leaf.
	s.nodes[id] = &Node{ID: id, State: Ready}
	n := &Node{ID: id}
	k := s.kindOf(id.GroupKind())
	children := s.childrenOf(ctx, k, obj)
	for _, c := range children {
		n.Children = append(n.Children, s.nodeOf(ctx, c))
	}
	end, isForeign := k.reportOn(obj)
	switch {
	case k.hasStatus() && !hasFlatStatus(obj):
		n.readStatus(obj, k)
		if obj.GetDeletionTimestamp() != nil && n.State == Ready {
			n.State, n.Message = Waiting, inventory.Deleting(obj).Message
		}
		s.correctChildren(n, obj, children)
		n.setCause(s.blockersOf(ctx, n))
	case isForeign:
		n.State = Ready
		if end.State != outcome.Done {
			n.State, n.Message = stateOf(end), end.Message
		}
		s.correctChildren(n, obj, children)
		if n.State == Ready && len(n.Children) > 0 {
			n.State = n.Children[0].State
		}
		n.setCause(n.Children)
	default:
		slices.SortFunc(n.Children, worstFirst)
		s.checkReady(ctx, n, obj)
	}
	s.nodes[id] = n
	return n
}

// hasFlatStatus reports whether the status is a map of strings, which has no room for conditions.
func hasFlatStatus(obj *unstructured.Unstructured) bool {
	_, isText, _ := unstructured.NestedString(obj.Object, "status", "observedGeneration")
	return isText
}

// checkReady is for an object whose status is not the engine's.
func (s *scan) checkReady(ctx context.Context, n *Node, obj *unstructured.Unstructured) {
	err := readiness.Check(obj, readiness.Cluster{Reader: s.reader, Definition: s.definitionOf}.Usual(ctx))
	n.State = stateOf(err)
	if err != nil {
		n.Message = cmp.Or(errors.Unwrap(err), err).Error()
		s.inspectPods(ctx, n, obj)
	} else if len(n.Children) > 0 {
		n.State = n.Children[0].State
	}
}

func stateOf(err error) State {
	switch {
	case outcome.Of(err).IsFailure():
		return Failed
	case err != nil:
		return Waiting
	}
	return Ready
}

// readStatus understands both shapes of status, whose conditions have the same fields.
func (n *Node) readStatus(obj *unstructured.Unstructured, k *kind) {
	var stored struct {
		metav1.PartialObjectMetadata `json:",inline"`
		Status                       status.Standard `json:"status"`
	}
	err := object.Into(obj, &stored)
	n.State = Waiting
	n.Notes = stored.Status.Warnings
	if drift := meta.FindStatusCondition(stored.Status.Conditions, status.ConditionDrifted); drift != nil {
		n.Notes = append(n.Notes, "drifted: "+drift.Message)
	}
	if turn := stored.Status.RolloutTurn; turn != nil {
		n.Notes = append(n.Notes, turn.Message)
	}
	n.Notes = append(n.Notes, stoppedRollouts(stored.Status.Rollouts)...)
	ready := meta.FindStatusCondition(stored.Status.Conditions, status.ConditionReady)
	hint := fmt.Sprintf("; is %s running with the module %s?", k.Kind.Operator, k.module)
	switch {
	case err != nil:
		n.State, n.Message = Failed, err.Error()
	case ready == nil:
		n.Message = "it has no status yet" + hint
	case max(ready.ObservedGeneration, stored.Status.ObservedGeneration) < obj.GetGeneration():
		n.Message = "its status is older than its last edit" + hint
	default:
		n.readConditions(stored.Status.Conditions, ready)
		n.readPhases(k.Pipeline.Names(obj.GetDeletionTimestamp() != nil), stored.Status.Phase)
	}
}

func (n *Node) readConditions(conditions []metav1.Condition, ready *metav1.Condition) {
	if ready.Status == metav1.ConditionTrue {
		n.State = Ready
		return
	}
	n.Reason, n.Message = ready.Reason, phasePrefix.ReplaceAllString(ready.Message, "")
	isStalled := meta.IsStatusConditionTrue(conditions, status.ConditionStalled)
	if isStalled || ready.Reason == outcome.ReasonFailed || ready.Reason == outcome.ReasonForbidden {
		n.State = Failed
	}
}

// phasePrefix starts the message of a status that has an entry for each phase.
var phasePrefix = regexp.MustCompile(`^Waiting for phase \S+: `)

func (n *Node) readPhases(steps []string, current string) {
	state := Ready
	for _, step := range steps {
		if n.State != Ready && strings.EqualFold(step, current) {
			n.Phases = append(n.Phases, Phase{step, n.State})
			state = Pending
		} else {
			n.Phases = append(n.Phases, Phase{step, state})
		}
	}
}

// blockersOf returns what an unready workload waits for: some of its children, or other workloads that it names.
func (s *scan) blockersOf(ctx context.Context, n *Node) (blockers []*Node) {
	switch n.Reason {
	case "":
		return nil
	case outcome.ReasonFailed, outcome.ReasonForbidden, outcome.ReasonRejected, outcome.ReasonConflict:
		// The message has the failed write. A child of a similar name that is not ready is not its cause.
		return nil
	case outcome.ReasonProgressing, outcome.ReasonChildFailed:
		return n.Children
	case outcome.ReasonDependencyNotReady:
		for _, k := range s.kinds {
			if !k.hasStatus() || !strings.Contains(n.Message, k.gvk.Kind+" ") {
				continue
			}
			workloads := s.indexed(ctx, listing{gvk: k.gvk, namespace: s.namespace}, ownName)
			for _, rest := range strings.Split(n.Message, k.gvk.Kind+" ")[1:] {
				name, _, _ := strings.Cut(rest, " ")
				for _, obj := range workloads[name] {
					blockers = append(blockers, s.nodeOf(ctx, obj))
				}
			}
		}
		return blockers
	default:
		// A kind's own reason may be about anything, so only a child that has a cause further down can say more.
		return slices.DeleteFunc(slices.Clone(n.Children), func(c *Node) bool {
			return len(c.Children) == 0 || !strings.Contains(n.Message, c.Name)
		})
	}
}

// ownName is what follows the kind where a message names the object.
func ownName(obj metav1.Object) []string {
	return []string{strings.TrimPrefix(obj.GetNamespace()+"/"+obj.GetName(), "/")}
}

func (n *Node) setCause(blockers []*Node) {
	if n.State != Ready {
		n.Cause = n.causeAmong(blockers)
	}
}

// causeAmong prefers a failure to a wait, and the node itself only if nothing below it is at fault.
func (n *Node) causeAmong(blockers []*Node) *Cause {
	var found *Cause
	for _, c := range blockers {
		if c.State == Ready || c.State == Unknown {
			continue
		}
		cause := c.Cause
		if cause == nil {
			cause = c.causeAmong(c.Children)
		}
		if found == nil || cause.isFailure && !found.isFailure {
			found = cause
		}
	}
	return cmp.Or(found, &Cause{ID: n.ID, Message: n.Message, isFailure: n.State == Failed})
}
