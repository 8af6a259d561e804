package phases

import (
	"cmp"
	"context"
	"fmt"

	"k8s.io/apimachinery/pkg/api/equality"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/phaseline/phaseline/internal/apply"
	"github.com/phaseline/phaseline/internal/object"
	"github.com/phaseline/phaseline/internal/outcome"
	"github.com/phaseline/phaseline/internal/workload"
)

// mutate changes what the workload does not own: the render's patches, then the kind's effects.
func mutate[T client.Object](ctx context.Context, pass *workload.Pass[T]) error {
	if err := pass.Render(ctx); err != nil {
		return err
	}
	errs := make([]error, len(pass.Rendered.Patches))
	for i, patch := range pass.Rendered.Patches {
		errs[i] = sendPatch(ctx, pass, patch)
	}
	if err := outcome.Join(errs...); err != nil {
		return err
	}
	if effector, ok := pass.Kind.Workload.(workload.Effector[T]); ok {
		return effector.Effects(ctx, pass)
	}
	return nil
}

func sendPatch[T client.Object](ctx context.Context, pass *workload.Pass[T], patch workload.Patch) error {
	before, beforeErr := object.ToUnstructured(patch.Before, pass.Scheme())
	after, afterErr := object.ToUnstructured(patch.After, pass.Scheme())
	if err := cmp.Or(beforeErr, afterErr); err != nil {
		return fmt.Errorf("encode a patch: %w", err)
	}
	if equality.Semantic.DeepEqual(before, after) {
		return nil
	}
	patched, err := pass.Cluster.Change(ctx, before, after, pass.Owner.FieldManager)
	if err == nil {
		pass.Changed(apply.Updated, patched)
	}
	return err
}
