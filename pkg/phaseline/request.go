package phaseline

import (
	"context"
	"io"
	"time"

	"github.com/go-logr/logr"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/phaseline/phaseline/internal/workload"
)

// The annotations with which users steer any workload.
const (
	// PausedAnnotation stops every write for the workload while it is "true".
	PausedAnnotation = "phaseline.io/paused"
	// DriftAnnotation has edits to the children reported and left alone while it is "report".
	DriftAnnotation = "phaseline.io/drift"
	// RetryAnnotation has a failed Job that runs once tried again, whenever its text changes.
	RetryAnnotation = "phaseline.io/retry"
)

// IsPaused reports whether a workload has [PausedAnnotation], or is the child of one that is paused.
func IsPaused(obj client.Object) bool { return workload.CheckUnpaused(obj) != nil }

// Request is all that a render may depend on. A unit test can write one as a literal.
type Request[T client.Object] struct {
	// Object is the pass's own copy of the workload.
	Object T
	// Reader reads other objects from the cache. The workload is requeued when one of them changes, appears or goes,
	// so a kind declares no watches. A failed read fails the pass even if its error is dropped.
	//
	// A namespaced workload can read in another namespace only if the annotation phaseline.io/readable-from of that
	// Namespace lists its own. See [AnyNamespace], [ConfirmAbsence], [IdentityOnly] and [Index].
	Reader client.Reader
	// Now is fixed for the pass. If it shows in the render, it stands still until another input changes, the next
	// resync, or a time given to RequeueAt.
	Now time.Time
	// Log names the workload, and masks the values of Secrets.
	Log logr.Logger

	requestHandle
}

type requestHandle = workload.Handle[*workload.Request]

func newRequest[T client.Object](req *workload.Request) *Request[T] {
	obj, _ := req.Object.(T)
	return &Request[T]{obj, req.Reader, req.Now, req.Log, workload.Wrap(req)}
}

func (r *Request[T]) engine() *workload.Request {
	if workload.Unwrap(r) == nil {
		r.requestHandle = workload.Wrap(workload.NewRequest(r.Object, r.Reader, r.Log))
	}
	return workload.Unwrap(r)
}

// Facts returns those of the render, or of [Pass.SetFacts]. It is nil in a pass that has come to neither.
func (r *Request[T]) Facts() any { return r.engine().Facts }

// RequeueAt brings another pass no later than that, however this one ends.
func (r *Request[T]) RequeueAt(at time.Time) { r.engine().RequeueAt(at) }

// Generated returns the workload's value of that name, and is the way to a password or any other random value.
// generate is called only the first time. The value is stored before any child is written, and masked in messages.
func (r *Request[T]) Generated(
	ctx context.Context, name string, generate func(random io.Reader) (string, error),
) (string, error) {
	return r.engine().Generated(ctx, name, generate)
}

// LiveChild returns the object of one of the workload's own children, of which it needs the kind and the name, or all
// if it has a Run. That is nil until the child exists, and always in the command render. Do not change it.
// The workload is requeued when it changes. A child that needs its values can wait for them with a Fault.
func (r *Request[T]) LiveChild(ctx context.Context, c Child) (*unstructured.Unstructured, error) {
	return r.engine().LiveChild(ctx, c.forEngine())
}

// AddSecret has a value masked in logs, events and status, as those of the Secrets that the pass reads or renders are.
func (r *Request[T]) AddSecret(value string) { r.engine().Secrets.LearnDerived(value) }

// Mask returns text as it would stand in a status: without secret values.
func (r *Request[T]) Mask(text string) string { return r.engine().Secrets.Mask(text) }

// IsNamespaced returns the scope of a kind, or an error for which [IsNotServed] holds.
func (r *Request[T]) IsNamespaced(ctx context.Context, kind schema.GroupVersionKind) (bool, error) {
	return r.engine().IsNamespaced(ctx, kind)
}

// ServedVersion returns a kind at the given version if the cluster serves that, and otherwise at one that it does.
func (r *Request[T]) ServedVersion(ctx context.Context, kind schema.GroupVersionKind) (schema.GroupVersionKind, error) {
	return r.engine().ServedVersion(ctx, kind)
}

// CheckReadable returns the error with which Reader would refuse to read a kind in a namespace. A refused read fails
// the render, so a kind that can go on safely without the objects asks first.
func (r *Request[T]) CheckReadable(ctx context.Context, kind, namespace string) error {
	return r.engine().CheckReadable(ctx, kind, namespace)
}

// InPlan reports whether the command plan runs this pass, so that its writes never reach the cluster.
func (r *Request[T]) InPlan() bool { return r.engine().InPlan() }

// NoteChangedDefault has the command plan name an object that the replaced operator, or an earlier release, treated
// otherwise. effect says what happens now, and edit how to keep the old behaviour.
func (r *Request[T]) NoteChangedDefault(concerned Ref, effect, edit string) {
	r.engine().NoteChangedDefault(concerned.id(), effect, edit)
}

// Remember returns the value of the type M that the process keeps for a workload between passes. It starts as the zero
// value, also after a restart, so it can only save work.
func Remember[M any, T client.Object](req *Request[T]) *M { return workload.Remember[M](req.engine()) }
