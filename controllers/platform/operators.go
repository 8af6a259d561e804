package platform

import (
	"cmp"
	"context"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/phaseline/phaseline/apis/deploy/v1alpha1"
	"github.com/phaseline/phaseline/internal/child"
	"github.com/phaseline/phaseline/internal/cluster"
	"github.com/phaseline/phaseline/internal/object"
	"github.com/phaseline/phaseline/internal/outcome"
	"github.com/phaseline/phaseline/internal/workload"
)

type operatorsRequest = workload.Request[*v1alpha1.PlatformOperators]

// platformOperators is the behaviour of PlatformOperators.
type platformOperators struct{}

func (platformOperators) Anchor() object.Ref { return capabilityKinds()[0].crd() }

func (platformOperators) Dependencies(_ context.Context, req *operatorsRequest) ([]workload.Dependency, error) {
	return []workload.Dependency{{Ref: object.Named(object.Namespace.WithVersion("v1"), operatorsNamespace(req.Object.Spec))}}, nil
}

func (platformOperators) Render(_ context.Context, req *operatorsRequest) (workload.Desired, error) {
	var desired workload.Desired
	nodeSelector := []child.Path{{"spec", "template", "spec", "nodeSelector"}}
	for _, c := range capabilities {
		objects, err := installation{c, req.Object.Spec}.objects()
		if err != nil {
			return workload.Desired{}, err
		}
		for _, obj := range objects {
			desired.Children = append(desired.Children, child.Child{Object: obj, IfExists: child.Adopt, Recreate: true, Exclusive: nodeSelector})
		}
	}
	return desired, nil
}

// CleanUp keeps the operators until the capability objects are gone, whose finalizers only they can remove.
func (platformOperators) CleanUp(ctx context.Context, pass *workload.Pass[*v1alpha1.PlatformOperators]) error {
	if pass.Orphaning() {
		return nil
	}
	var errs []error
	for _, kind := range capabilityKinds() {
		crd, err := pass.Cluster.Identity(ctx, kind.crd())
		if err != nil {
			return err
		}
		if crd == nil || !pass.Owner.IsReferencedBy(crd) {
			continue
		}
		remaining := &metav1.PartialObjectMetadataList{}
		remaining.SetGroupVersionKind(kind.GroupVersionKind)
		if err := pass.Reader.List(ctx, remaining); err != nil && !cluster.IsNotServed(err) {
			return err
		}
		for _, obj := range remaining.Items {
			errs = append(errs, outcome.Wait(outcome.ReasonDeleting, "%s %s still exists and needs its operator", kind.Kind, obj.Name))
		}
	}
	return outcome.Join(errs...)
}

func operatorsNamespace(spec v1alpha1.PlatformOperatorsSpec) string {
	return string(cmp.Or(spec.Namespace, v1alpha1.DefaultOperatorsNamespace))
}
