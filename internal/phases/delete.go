package phases

import (
	"context"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/phaseline/phaseline/internal/workload"
)

// The delete steps never render: what a render would read may be gone already.

func cleanUp[T client.Object](ctx context.Context, pass *workload.Pass[T]) error {
	if cleaner, ok := pass.Kind.Workload.(workload.Cleaner[T]); ok {
		return cleaner.CleanUp(ctx, pass)
	}
	return nil
}

func deleteResources[T client.Object](ctx context.Context, pass *workload.Pass[T]) error {
	// An earlier operator may have given some of the holder's children to another object of the kind.
	displaced, err := isDisplaced(ctx, pass)
	if err != nil {
		return err
	}
	result, err := pass.Inventory().Teardown(ctx, pass.Orphaning() || displaced)
	if result != nil {
		noteRemoval(pass, result)
	}
	return err
}
