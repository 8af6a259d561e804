// Package chart runs the Helm chart of a generated kind. It is for generated code, and links Helm's engine.
package chart

import (
	"context"
	"sync"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/phaseline/phaseline/internal/chart"
	"github.com/phaseline/phaseline/internal/chart/release"
	"github.com/phaseline/phaseline/internal/generator/embedded"
	"github.com/phaseline/phaseline/internal/workload"
	"github.com/phaseline/phaseline/pkg/generated"
	"github.com/phaseline/phaseline/pkg/phaseline"
)

// TakeOverAnnotation has a workload take over the Helm release of its name while it is "true".
const TakeOverAnnotation = release.TakeOverAnnotation

// New returns the chart in a file that phaseline new kind has written. The file is read when it is first needed.
func New[T generated.Object](file []byte) generated.Chart[T] {
	bundle := sync.OnceValues(func() (*chart.Bundle, error) { return chart.ParseBundle(embedded.Unstamp(file)) })
	return &source[T]{bundle, sync.OnceValues(func() (*release.Source, error) {
		parsed, err := bundle()
		if err != nil {
			return nil, err
		}
		loaded, err := chart.Load(parsed.Files)
		if err != nil {
			return nil, err
		}
		return release.NewSource(parsed, loaded)
	})}
}

type source[T generated.Object] struct {
	bundle func() (*chart.Bundle, error)
	open   func() (*release.Source, error)
}

func (s *source[T]) Kinds() (kinds []schema.GroupVersionKind) {
	bundle, err := s.bundle()
	if err != nil {
		return nil // Each render reports it.
	}
	for _, kind := range bundle.Watched {
		kinds = append(kinds, schema.GroupVersionKind(kind))
	}
	return kinds
}

func (s *source[T]) Render(ctx context.Context, req *phaseline.Request[T]) (phaseline.Desired, error) {
	opened, err := s.open()
	if err != nil {
		return phaseline.Desired{}, err
	}
	own := &unstructured.Unstructured{}
	typed := req.Object.DeepCopyObject()
	typed.GetObjectKind().SetGroupVersionKind(req.Object.GetWorkloadGVK())
	if err := phaseline.Convert(typed, own); err != nil {
		return phaseline.Desired{}, err
	}
	spec, _ := own.Object["spec"].(map[string]any)
	req.Facts() // A request that was written as a literal gets the engine's with its first use.
	return opened.Render(ctx, workload.Unwrap(req), release.Workload{
		Spec: spec, IsProvisioned: req.Object.PhasedStatus().Provisioned,
	})
}

func (s *source[T]) WithDefaults(spec map[string]any) (map[string]any, error) {
	opened, err := s.open()
	if err != nil {
		return nil, err
	}
	return opened.WithDefaults(spec), nil
}
