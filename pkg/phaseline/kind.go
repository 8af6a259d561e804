package phaseline

import (
	"context"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// Kind is a [Workload] with its options. Only the first two fields are required.
// Options that contradict each other are an error at start-up.
type Kind[T client.Object] struct {
	// Name names the controller in logs and metrics. It is part of the marks on children, so never change it.
	Name     string
	Workload Workload[T]

	// ChildKinds are watched from start-up. Any other kind of child costs each workload one more write of its status,
	// which records that kind before the first such child is created.
	ChildKinds []schema.GroupVersionKind
	Inputs     []Input
	Report     Report
	// Finalizer replaces the name phaseline.io/finalizer-OPERATOR. A workload gets it if the kind has a CleanUp, if
	// owner references cannot delete its children, or through [Pass.AddFinalizer].
	Finalizer string
	// Workers is how many workloads are reconciled at once, and Resync the time between passes that nothing asked for.
	// The defaults are the operator's: 8, and 10 hours.
	Workers int
	Resync  time.Duration

	// Selects says which objects of the kind are workloads. One that ceases to be keeps its children.
	Selects func(obj metav1.Object) bool
	// AnnotationSelector selects by annotations. Processes with different ones can lead side by side.
	AnnotationSelector labels.Selector
	// Confinable lets the flag --namespace limit the controller to one namespace.
	Confinable bool
	// Indivisible refuses sharding, for a kind whose workloads are weighed against each other.
	Indivisible bool
	// IgnoresPause is for objects on which [PausedAnnotation] can be set by people who must not stop the controller.
	IgnoresPause bool

	// ActAs names the user to impersonate for a workload's reads and writes, or is "" for the operator itself.
	ActAs func(obj T) string
	// OwnerName replaces the workload's name in the marks on its children, so that a successor finds them its own.
	OwnerName func(obj T) string
	// OnRemove overrules the choice that an unwanted child was applied with, unless it returns "".
	// It is asked without a render, and cannot have an object deleted that is not the workload's alone.
	OnRemove func(pass *Pass[T], unwanted *unstructured.Unstructured) OnRemove
	// OnGone is called when this process stops working on a workload, to drop its metrics and the like.
	OnGone func(key client.ObjectKey)
	// Preview replaces Render in the command render, which has no cluster and makes no calls.
	// A foreign object whose spec does not fit T reaches it without a spec.
	Preview func(ctx context.Context, req *Request[T]) (Desired, error)
	// LastOutcome reads back what ReportStatus has left under [InMetadata], for the command status.
	// It returns false for an object that the kind does not report on.
	LastOutcome func(obj client.Object) (Outcome, bool)

	Rollout  *Rollout[T]
	Takeover Takeover[T]
}

// Report says where the outcome of a pass is shown.
type Report int

const (
	// InStatus is the default. The engine writes conditions into the status, and ReportStatus adds the kind's fields.
	// The status has to embed status.Standard, and T needs a method StandardStatus that returns a pointer to that.
	InStatus Report = iota
	// InOwnStatus leaves the whole status to ReportStatus.
	InOwnStatus
	// InMetadata is for foreign objects, whose status is another controller's and which get no finalizer from this one.
	// ReportStatus sets labels and annotations. The command render also renders one that is another workload's child.
	InMetadata
	// InEvents is for foreign objects that are never written. Failures are only events.
	InEvents
)

// Rollout caps the pace of a kind's rollouts. They go in stages without one too. The fix for a halt is never held up.
type Rollout[T client.Object] struct {
	// Operations is how many workloads may have their turns at once. After each Interval one more may.
	Operations int
	Interval   time.Duration
	// IsExempt says, after the render, whether a change needs no turn. By default the workload's own edit needs none.
	IsExempt func(pass *Pass[T]) bool
}

// Takeover describes the operator that a kind replaces in place.
type Takeover[T client.Object] struct {
	// Lease is its leader election lease. The kind's module does not start while that is held.
	Lease string
	// Finalizers are removed with our own, after the clean-up.
	Finalizers []string
	// FieldManagers are the names that it wrote under. Their fields become ours.
	FieldManagers []string
	// Children names those that it may have made, which lack our marks. One that has an owner reference to the workload
	// is pruned unless it is rendered. It is asked after the render.
	Children func(pass *Pass[T]) []Ref
}
