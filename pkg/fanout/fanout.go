// Package fanout does the work of one workload, the parent, separately for each of many other objects, its sources.
// A Template is such a parent.
//
// The parent only assigns the work and sums it up. Each source is a workload of a second Reconciler, with the four
// phases, and with reads, failures and retries of its own. Its children belong to the source. No status lists the
// sources: after a restart they are found again in the cluster, and from the marks on their children.
package fanout

import (
	"context"
	"errors"
	"sync"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/sets"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/manager"

	"github.com/phaseline/phaseline/internal/engine/child"
	"github.com/phaseline/phaseline/internal/engine/rollout"
	"github.com/phaseline/phaseline/internal/kube/object"
	"github.com/phaseline/phaseline/internal/workload"
	"github.com/phaseline/phaseline/pkg/phaseline"
)

// FileKind is the kind of a source that is a file. No cluster has it.
var FileKind = object.File

// Source is one source of one parent, whose instructions have the type S.
// Unless it is Selected, the object is little more than a name, and is not rendered.
type Source[S any] struct {
	*unstructured.Unstructured
	Spec  S
	State State
}

// State is what a source is to its parent.
type State int

const (
	// Selected sources are rendered, and counted.
	Selected State = iota
	// Unselected sources exist, but want no children.
	Unselected
	// Gone sources do not exist.
	Gone
	// Terminating sources are left as they are until they are gone.
	Terminating
	// Withdrawn is the state of all sources while the parent takes their children back.
	Withdrawn
)

// Kind is the behaviour of the sources. Its ReportStatus can use ReplaceStatus, since the engine writes none to them.
type Kind[S any] struct {
	phaseline.Kind[*Source[S]]
	// Select returns the full object of a candidate that the spec selects, or else nil. It is as pure as Render.
	Select func(
		ctx context.Context, reader client.Reader, spec S, candidate *metav1.PartialObjectMetadata,
	) (*unstructured.Unstructured, error)
	// Revision changes whenever a selected source does, except through the ReportStatus of any parent.
	Revision func(source *Source[S]) string
	// OwnerAnnotation names the source on a child that cannot have an owner reference to it.
	OwnerAnnotation string
}

// Assignment is what a parent wants of its sources. The parent's Preview returns one as its Facts.
type Assignment[S any] struct {
	Spec S
	// Revision changes whenever anything else here does. All sources are then reconciled again.
	Revision string
	// User is who the sources are read and written as, or "" for the operator.
	User string

	// The candidates are the objects of Kind that Labels matches, or else Files.
	Kind   schema.GroupVersionKind
	Labels labels.Selector
	Files  sets.Set[string]
	// NoneSelected is the warning of a preview that selects no source.
	NoneSelected string

	// Withdraw has every source give up its children.
	Withdraw bool
	// SourcesMayPause lets the pause annotation on a source count.
	SourcesMayPause bool
	// WasReported, if set, knows the failures that an earlier process has reported. They need no second event.
	WasReported func(message string) bool

	// These come from the parent's annotations.
	leavesEdits bool
	regenerate  string
	// input is the parent as an input of its sources.
	input rollout.Input
}

func (a *Assignment[S]) isCandidate(obj client.Object) bool {
	// As a source, a Secret of generated values would give those away, and get such a Secret of its own.
	if obj == nil || a.Kind.GroupKind() == object.Secret && workload.HoldsValues(obj) {
		return false
	}
	return a.Labels != nil && a.Labels.Matches(labels.Set(obj.GetLabels()))
}

func (a *Assignment[S]) lacksFile(source object.ID) bool {
	return source.GroupKind() == FileKind && !a.Files.Has(source.Name)
}

// FanOut joins the Reconciler of parents, which have the type P, to that of their sources.
type FanOut[P client.Object, S any] struct {
	kind             Kind[S]
	parents, sources *workload.Reconciler
	started          chan struct{}

	// mu guards groups, and all that is in them.
	mu     sync.Mutex
	groups map[client.ObjectKey]*group[S]
}

// New returns a FanOut for parents, whose Steps have to be set. One of those calls Assign, and a later phase Tally.
func New[P client.Object, S any](parents *phaseline.Reconciler[P], kind Kind[S]) *FanOut[P, S] {
	kind.Report = phaseline.InOwnStatus
	f := &FanOut[P, S]{
		kind: kind, parents: workload.ReconcilerOf(parents),
		sources: workload.ReconcilerOf(phaseline.NewReconciler(kind.Kind)),
		started: make(chan struct{}), groups: map[client.ObjectKey]*group[S]{},
	}
	f.parents.Origin = parentOrigin[P, S]{f.parents.Origin, f}
	f.parents.Kind.OnGone = append(f.parents.Kind.OnGone, f.dismiss)
	f.sources.Origin = sourceOrigin[P, S]{f}
	return f
}

// SetupWithManager starts both controllers with the manager.
func (f *FanOut[P, S]) SetupWithManager(mgr manager.Manager) error {
	return errors.Join(f.parents.SetupWithManager(mgr), f.sources.SetupWithManager(mgr))
}

// ReplaceStatus writes the status of a source with the operator's own rights, provided that stored is still current.
// That brings no further pass over the source.
func ReplaceStatus[S any](
	ctx context.Context, pass *phaseline.Pass[*Source[S]], stored *unstructured.Unstructured, status any,
	isSubresource bool,
) error {
	var subresources []string
	if isSubresource {
		subresources = []string{"status"}
	}
	engine := workload.Unwrap(pass)
	_, err := engine.Cluster.Quietly(object.RefTo(stored).ID, func() (*unstructured.Unstructured, error) {
		return engine.Cluster.Own.ReplaceStatus(ctx, stored, status, engine.Owner.FieldManager, subresources...)
	})
	return err
}

// SourceOf reports whether an object is a child of any workload, and names the source, if any, that it was made for.
func SourceOf(obj client.Object) (source phaseline.Ref, isChild bool) {
	writer, _ := child.WriterOf(obj)
	return refTo(writer.Source()), child.IsLabelled(obj)
}

func refTo(source object.ID) phaseline.Ref {
	return phaseline.NewRef(source.GroupKind().WithVersion(""), source.Namespace, source.Name)
}
