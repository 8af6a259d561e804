package phaseline

import (
	"context"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// Workload is the behaviour of a kind whose objects have the type T, with a method for each phase.
// Embed [Base], and write only the methods that you need.
//
// A method that returns nil is done. [Wait] and [Stall] make the other outcomes, and any other error is retried with
// back-off. Several objects are reconciled at once, so a Workload must be safe for concurrent use.
type Workload[T client.Object] interface {
	// Dependencies lists the objects that have to exist and be ready before any child is written.
	Dependencies(ctx context.Context, req *Request[T]) ([]Dependency, error)
	// Render says what should exist. It reads only through req, and writes nothing.
	// A plain error stalls the workload, and leaves its children as they are.
	Render(ctx context.Context, req *Request[T]) (Desired, error)
	// CheckReady runs once all children are ready, and can keep the workload waiting for more.
	CheckReady(ctx context.Context, req *Request[T]) error
	// Mutate changes what the workload does not own. It runs once the workload is ready, and again in every pass.
	Mutate(ctx context.Context, pass *Pass[T]) error
	// CleanUp runs when the object is deleted, before its children are. A kind that writes it gets a finalizer.
	CleanUp(ctx context.Context, pass *Pass[T]) error
	// ReportStatus sets the kind's own status fields on pass.Object. It runs last in every pass, however that went.
	// The engine then writes the status once, and only if it has changed.
	ReportStatus(ctx context.Context, pass *Pass[T]) error
}

// Base is a [Workload] that does nothing in any phase.
type Base[T client.Object] struct{}

// Dependencies lists none.
func (Base[T]) Dependencies(context.Context, *Request[T]) ([]Dependency, error) { return nil, nil }

// Render wants no children.
func (Base[T]) Render(context.Context, *Request[T]) (Desired, error) { return Desired{}, nil }

// CheckReady asks for no more than ready children.
func (Base[T]) CheckReady(context.Context, *Request[T]) error { return nil }

// Mutate changes nothing.
func (Base[T]) Mutate(context.Context, *Pass[T]) error { return nil }

// CleanUp has nothing to do, and needs no finalizer.
func (Base[T]) CleanUp(context.Context, *Pass[T]) error { return nil }

// ReportStatus adds nothing to the conditions that the engine writes.
func (Base[T]) ReportStatus(context.Context, *Pass[T]) error { return nil }

// Dependency is an object that has to exist and be ready.
type Dependency struct {
	// Object needs only its name. Without a namespace, it is looked for in the workload's.
	Object client.Object
	// Ready replaces the usual readiness rule for the object's kind. See [Child.Ready].
	Ready func(live *unstructured.Unstructured) error
}

// Desired is the result of a render.
type Desired struct {
	// Children are the objects that should exist. One that is no longer listed is pruned.
	Children []Child
	// InOrder applies the children as they are listed, and not in waves. ConfigMaps and Secrets that follow each other
	// are applied together, and so are those that are [Child.Independent].
	InOrder bool
	// Patches change objects that are not the workload's. The mutate phase sends them.
	Patches []Patch
	// Missing names an input that the render had to do without. Children that do not exist are then created, but
	// nothing is changed, patched or pruned, and the workload waits.
	Missing string
	// Suppliers are the children that are updated despite Missing, since that may bring the input.
	Suppliers []Ref
	// Warnings go into the status, and each new one into an event.
	Warnings []string
	// Facts is whatever the later phases need of this render. They find it in [Request.Facts].
	Facts any
}

// Patch is a change to somebody else's object: Before as it was read, and After as it should be.
type Patch struct {
	Before, After client.Object
	// Always sends it although the workload is not ready, for a patch that a child may need in order to become so.
	Always bool
}
