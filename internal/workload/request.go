package workload

import (
	"context"
	"reflect"
	"time"

	"github.com/go-logr/logr"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/phaseline/phaseline/internal/engine/async"
	"github.com/phaseline/phaseline/internal/engine/child"
	"github.com/phaseline/phaseline/internal/engine/outcome"
	"github.com/phaseline/phaseline/internal/kube/redact"
	"github.com/phaseline/phaseline/internal/template/catalog"
)

// Request is all that a render may depend on, in a pass or without a cluster.
type Request struct {
	Object client.Object
	Owner  child.Owner
	Reader client.Reader
	Now    time.Time
	Log    logr.Logger
	// Kinds describes kinds. The workload is requeued when the CRD of one changes.
	Kinds         catalog.Catalog
	IsNamespaced  func(context.Context, schema.GroupVersionKind) (bool, error)
	ServedVersion func(context.Context, schema.GroupVersionKind) (schema.GroupVersionKind, error)
	// Secrets has what must not reach a message. Reader adds those that it reads.
	Secrets *redact.Secrets
	// Types is the scheme of the children. It is set for a render.
	Types *runtime.Scheme
	// IsPreview is set in the command render.
	IsPreview bool
	// Facts is what the render or a step has left for the later ones.
	Facts any

	values     *valueAccess
	remembered map[reflect.Type]any
	requeueAt  time.Time
	// otherInputs stands for what the render has used beside objects, calls and the time.
	otherInputs string
	// calls is nil without a cluster, simulation outside a plan, and guard for a cluster-scoped workload.
	calls      *async.Calls
	simulation *Simulation
	guard      *readGuard
	// liveChild and hasSucceeded are nil without a cluster.
	liveChild    func(context.Context, child.Child) (*unstructured.Unstructured, error)
	hasSucceeded func(context.Context, child.Child) (bool, error)
}

// NewRequest returns a request that starts now and has no cluster. It takes every kind for served and namespaced.
func NewRequest(obj client.Object, reader client.Reader, log logr.Logger) *Request {
	return &Request{
		Object: obj, Reader: reader, Now: time.Now(), Log: log, Secrets: &redact.Secrets{},
		IsNamespaced: func(context.Context, schema.GroupVersionKind) (bool, error) { return true, nil },
		ServedVersion: func(_ context.Context, gvk schema.GroupVersionKind) (schema.GroupVersionKind, error) {
			return gvk, nil
		},
		values: &valueAccess{valueStore: &valueStore{}, isDry: true}, remembered: map[reflect.Type]any{},
	}
}

// RequeueAt brings another pass no later than that, unless it is zero.
func (r *Request) RequeueAt(at time.Time) {
	if !at.IsZero() && (r.requeueAt.IsZero() || at.Before(r.requeueAt)) {
		r.requeueAt = at
	}
}

// DependsOn takes the digest of an input that is no object, and that all workloads share as they do the program.
// Without it, a change of that input would pass for a render that differs by itself, and would wait for a resync.
func (r *Request) DependsOn(digest string) { r.otherInputs += digest }

// InPlan reports whether the writes of the pass are simulated.
func (r *Request) InPlan() bool { return r.simulation != nil }

// Remember returns the value of the type M that is kept for the workload between passes.
func Remember[M any](r *Request) *M {
	kept, ok := r.remembered[reflect.TypeFor[M]()].(*M)
	if !ok {
		kept = new(M)
		r.remembered[reflect.TypeFor[M]()] = kept
	}
	return kept
}

// FailedCalls returns the failures of calls for which Fetch has since returned an earlier result.
func (r *Request) FailedCalls() error { return r.calls.TakeFailures() }

// Fetch returns the latest result of a call, and requeues the workload for the next.
func Fetch[R any](r *Request, call async.Call[R]) (result R, err error) {
	switch {
	case r.IsPreview:
		return result, outcome.Wait(outcome.ReasonCalling, "only the running operator makes the call %s", call.Name)
	case r.calls == nil:
		return call.Now()
	}
	result, due, err := async.Fetch(r.calls, call)
	r.RequeueAt(due)
	return result, err
}
