package phaseline

import (
	"context"
	"reflect"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/phaseline/phaseline/internal/engine/child"
	"github.com/phaseline/phaseline/internal/engine/inventory"
	"github.com/phaseline/phaseline/internal/engine/rollout"
	"github.com/phaseline/phaseline/internal/kube/object"
	"github.com/phaseline/phaseline/internal/phases"
	"github.com/phaseline/phaseline/internal/workload"
)

// The engine is compiled once for all kinds, and knows none of their Go types. This file joins a kind to it.

func assemble[T client.Object](kind Kind[T], steps []Step[T]) *workload.Reconciler {
	pipeline, err := phases.NewRegistry(convertAll(steps, Step[T].forEngine)...)
	untyped := kind.forEngine()
	if limit := kind.Rollout; limit != nil {
		untyped.Pace = workload.Pace{
			IsSet: true, Rate: rollout.Rate{Operations: limit.Operations, Interval: limit.Interval},
		}
		if limit.IsExempt != nil {
			untyped.Pace.IsExempt = func(pass *workload.Pass) bool { return limit.IsExempt(newPass[T](pass)) }
		}
	}
	return workload.NewReconciler(untyped, pipeline, kind.check(steps, err))
}

func (s Step[T]) forEngine() phases.Step {
	run := func(ctx context.Context, pass *workload.Pass) error { return s.Run(ctx, newPass[T](pass)) }
	return phases.Step{Name: s.Name, Before: s.Before, Run: run, ReadOnly: s.ReadOnly, Always: s.Always}
}

var removals = map[OnRemove]inventory.Removal{
	Delete: inventory.Deleted, DeleteWhenReady: inventory.DeletedWhenReady,
	Keep: inventory.Kept, Retain: inventory.Retained, Release: inventory.Released,
}

func (k Kind[T]) forEngine() workload.Kind {
	untyped := workload.Kind{
		Name: k.Name, Type: reflect.TypeFor[T](), Workload: adapter[T]{k},
		ChildKinds: k.ChildKinds, Report: workload.Report(k.Report), Workers: k.Workers, Resync: k.Resync,
		Finalizer: k.Finalizer, CleansUp: overrides(k.Workload, "CleanUp"), HasPreview: k.Preview != nil,
		Selects: k.Selects, AnnotationSelector: k.AnnotationSelector,
		Confinable: k.Confinable, Indivisible: k.Indivisible, IgnoresPause: k.IgnoresPause,

		Inputs:    convertAll(k.Inputs, func(input Input) workload.Input { return workload.Input(input) }),
		ActAs:     forAnyObject(k.ActAs),
		OwnerName: forAnyObject(k.OwnerName),
		Takeover: workload.Takeover{
			Lease: k.Takeover.Lease, Finalizers: k.Takeover.Finalizers, FieldManagers: k.Takeover.FieldManagers,
			Children: func(pass *workload.Pass) []object.Ref {
				if k.Takeover.Children == nil {
					return nil
				}
				return convertAll(k.Takeover.Children(newPass[T](pass)), Ref.forEngine)
			},
		},
	}
	if k.OnRemove != nil {
		untyped.OnRemove = func(pass *workload.Pass, unwanted *unstructured.Unstructured) inventory.Removal {
			return removals[k.OnRemove(newPass[T](pass), unwanted)]
		}
	}
	if k.OnGone != nil {
		untyped.OnGone = append(untyped.OnGone, k.OnGone)
	}
	if k.LastOutcome != nil {
		untyped.LastOutcome = func(obj client.Object) error {
			if last, isReported := k.LastOutcome(obj); isReported {
				return last
			}
			return nil
		}
	}
	return untyped
}

// forAnyObject returns a function that gives the zero value where f is nil.
func forAnyObject[T client.Object, R any](f func(T) R) func(client.Object) R {
	return func(obj client.Object) (result R) {
		if typed, ok := obj.(T); ok && f != nil {
			result = f(typed)
		}
		return result
	}
}

// adapter is a kind's Workload as the engine calls it.
type adapter[T client.Object] struct{ kind Kind[T] }

func (a adapter[T]) Dependencies(ctx context.Context, req *workload.Request) ([]workload.Dependency, error) {
	needs, err := a.kind.Workload.Dependencies(ctx, newRequest[T](req))
	return convertAll(needs, func(need Dependency) workload.Dependency { return workload.Dependency(need) }), err
}

func (a adapter[T]) Render(ctx context.Context, req *workload.Request) (workload.Desired, error) {
	render := a.kind.Workload.Render
	if req.IsPreview && a.kind.Preview != nil {
		render = a.kind.Preview
	}
	desired, err := render(ctx, newRequest[T](req))
	return workload.Desired{
		Children:  convertAll(desired.Children, func(c Child) child.Child { return c.forEngine() }),
		Patches:   convertAll(desired.Patches, func(patch Patch) workload.Patch { return workload.Patch(patch) }),
		Suppliers: convertAll(desired.Suppliers, Ref.id),
		InOrder:   desired.InOrder, Missing: desired.Missing, Warnings: desired.Warnings, Facts: desired.Facts,
	}, err
}

func (a adapter[T]) CheckReady(ctx context.Context, req *workload.Request) error {
	return a.kind.Workload.CheckReady(ctx, newRequest[T](req))
}

func (a adapter[T]) Mutate(ctx context.Context, pass *workload.Pass) error {
	return a.kind.Workload.Mutate(ctx, newPass[T](pass))
}

func (a adapter[T]) CleanUp(ctx context.Context, pass *workload.Pass) error {
	return a.kind.Workload.CleanUp(ctx, newPass[T](pass))
}

func (a adapter[T]) ReportStatus(ctx context.Context, pass *workload.Pass) error {
	return a.kind.Workload.ReportStatus(ctx, newPass[T](pass))
}
