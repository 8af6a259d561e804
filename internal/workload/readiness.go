package workload

import (
	"context"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/phaseline/phaseline/internal/engine/child"
	"github.com/phaseline/phaseline/internal/engine/readiness"
	"github.com/phaseline/phaseline/internal/kube/object"
)

// Readiness returns nil if live, the object of a child or a dependency, is ready.
func (p *Pass) Readiness(ctx context.Context, live *unstructured.Unstructured, c child.Child) error {
	unready := p.checkObject(ctx, live, c)
	p.readiness[object.RefTo(live).ID] = unready
	return unready
}

func (p *Pass) checkObject(ctx context.Context, live *unstructured.Unstructured, c child.Child) error {
	if p.InPlan() && p.simulation.sandbox.HasWritten(live) {
		return readiness.Check(live, readiness.Exists)
	}
	rule, err := c.Rule(readiness.Cluster{Reader: p.inputs, Definition: p.definitionOf}.Usual(ctx))
	if err != nil {
		return err
	}
	unready, ref := readiness.Check(live, rule), object.RefTo(live)
	// The data costs a request. An expression says whether it reads that, and a function shows it by not being met.
	mayNeedData := c.NamesData() || c.Ready != nil && unready != nil
	isCachedWithoutData := object.IsConfig(ref.GroupKind())
	if mayNeedData && isCachedWithoutData {
		return readiness.ReadAndCheck(ctx, p.inputs, ref, rule)
	}
	return unready
}

func (p *Pass) definitionOf(
	ctx context.Context, gvk schema.GroupVersionKind,
) (*apiextensionsv1.CustomResourceDefinition, error) {
	mapping, err := p.Cluster.Definition(ctx, gvk)
	return mapping.Definition, err
}
