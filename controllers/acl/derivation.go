package acl

import (
	"context"
	"encoding/json"
	"fmt"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/phaseline/phaseline/apis/extensions/v1alpha1"
	"github.com/phaseline/phaseline/internal/apply"
	"github.com/phaseline/phaseline/internal/child"
	"github.com/phaseline/phaseline/internal/object"
	"github.com/phaseline/phaseline/internal/phases"
	"github.com/phaseline/phaseline/internal/workload"
)

// conversion is what became of a list of rules, or of upstreams and binds.
type conversion struct {
	destinations []v1alpha1.ACLDestination
	warnings     []string
}

func (c *conversion) add(destination v1alpha1.ACLDestination) {
	c.destinations = append(c.destinations, destination)
}

func (c *conversion) warn(format string, args ...any) {
	c.warnings = append(c.warnings, fmt.Sprintf(format, args...))
}

// derivation is the ACL that an App, a CronJob or an RpaasInstance calls for.
type derivation struct {
	key    client.ObjectKey
	source v1alpha1.ACLSource
	policy child.Policy
	// conversion is nil while the destinations are not known.
	*conversion
}

// obsolete is the fact of a render whose ACL exists and has no destination left.
type obsolete struct{ acl *v1alpha1.ACL }

// render returns the ACL, unless it has no destinations or its name is somebody else's.
func (d derivation) render(ctx context.Context, reader client.Reader, from metav1.Object) (workload.Desired, error) {
	if d.conversion == nil {
		return d.leaveAlone(), nil
	}
	existing := &v1alpha1.ACL{}
	if err := reader.Get(ctx, d.key, existing); apierrors.IsNotFound(err) {
		existing = nil
	} else if err != nil {
		return workload.Desired{}, err
	} else if obstacle := d.obstacle(existing, from); obstacle != "" {
		return d.leaveAlone(append([]string{fmt.Sprintf("ACL %s is left alone: %s", d.key, obstacle)}, d.warnings...)...), nil
	}
	if len(d.destinations) == 0 {
		return workload.Desired{Warnings: d.warnings, Facts: obsolete{existing}}, nil
	}

	acl := d.blank()
	acl.Spec = v1alpha1.ACLSpec{Source: d.source, Destinations: d.destinations}
	if len(d.warnings) > 0 {
		encoded, _ := json.Marshal(capped(d.warnings)) // Strings always encode.
		acl.Annotations = map[string]string{v1alpha1.ACLWarningsAnnotation: string(encoded)}
	}
	// It evolves, since the rules come from memory and not through the reader.
	return workload.Desired{Children: []child.Child{{Object: acl, Policy: d.policy, IfExists: child.Adopt, Exclusive: []child.Path{{"spec"}}, Evolves: true}}}, nil
}

func (d derivation) blank() *v1alpha1.ACL {
	return &v1alpha1.ACL{ObjectMeta: metav1.ObjectMeta{Namespace: d.key.Namespace, Name: d.key.Name}}
}

func (d derivation) leaveAlone(warnings ...string) workload.Desired {
	return workload.Desired{Children: []child.Child{{Object: d.blank(), Policy: child.Held}}, Warnings: warnings}
}

// obstacle says why an ACL may be neither overwritten nor deleted, or returns "".
func (d derivation) obstacle(existing *v1alpha1.ACL, from metav1.Object) string {
	controller := metav1.GetControllerOf(existing)
	theirs, _ := sourcePods(existing.Spec.Source)
	ours, _ := sourcePods(d.source)
	switch {
	case isKept(existing):
		return "it has the annotation " + v1alpha1.ACLKeepAnnotation
	case controller != nil && controller.UID != from.GetUID():
		return fmt.Sprintf("it is controlled by %s %s", controller.Kind, controller.Name)
	case controller == nil && !labels.Equals(theirs, ours):
		return "it has another source"
	}
	return ""
}

func isKept(obj metav1.Object) bool {
	return obj.GetAnnotations()[v1alpha1.ACLKeepAnnotation] == "true"
}

// The warnings of a derived ACL stay well within the room that annotations have.
const (
	maxWarnings      = 100
	maxWarningLength = 400
)

func capped(warnings []string) (kept []string) {
	for i, warning := range warnings {
		if i == maxWarnings {
			return append(kept, fmt.Sprintf("and %d more", len(warnings)-i))
		}
		kept = append(kept, fmt.Sprintf("%.*s", maxWarningLength, warning))
	}
	return kept
}

// conversionWarnings returns those that a derivation has handed over. A garbled annotation counts as none.
func conversionWarnings(acl *v1alpha1.ACL) (warnings []string) {
	if json.Unmarshal([]byte(acl.Annotations[v1alpha1.ACLWarningsAnnotation]), &warnings) != nil {
		return nil
	}
	return warnings
}

// derivingKind returns the Kind of a controller that derives ACLs from objects that are not its own.
func derivingKind[T client.Object](controller string, behaviour workload.Workload[T], workers int) workload.Kind[T] {
	return workload.Kind[T]{
		Controller: controller, Workload: behaviour, Guest: true, Workers: workers,
		ChildKinds: []schema.GroupVersionKind{aclKind}, SpecInputs: []schema.GroupKind{aclKind.GroupKind()},
	}
}

// derivingPhases returns the pipeline of such a controller. Whether the ACL is ready is its own business.
func derivingPhases[T client.Object]() *phases.Registry[T] {
	registry := phases.Default[T]()
	for _, name := range []string{phases.Dependency, phases.CheckReady, phases.Mutate} {
		registry.Remove(name)
	}
	registry.InsertBefore(phases.CreateResources, phases.Step[T]{Name: stepWithdraw, Run: withdraw[T]})
	return registry
}

const stepWithdraw = "withdraw"

// withdraw deletes an ACL that has no destination left. Pruning would miss one that an earlier operator made.
func withdraw[T client.Object](ctx context.Context, pass *workload.Pass[T]) error {
	if err := pass.Render(ctx); err != nil {
		return err
	}
	found, _ := pass.Facts.(obsolete)
	if found.acl == nil || found.acl.DeletionTimestamp != nil {
		return nil
	}
	ref := object.NewRef(aclKind, client.ObjectKeyFromObject(found.acl))
	if err := pass.Cluster.DeleteAs(ctx, ref, found.acl); err != nil {
		return err
	}
	pass.Changed(apply.Deleted, object.Blank(ref))
	return nil
}
