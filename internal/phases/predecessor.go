package phases

import (
	"context"
	"errors"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/phaseline/phaseline/internal/engine/apply"
	"github.com/phaseline/phaseline/internal/engine/child"
	"github.com/phaseline/phaseline/internal/kube/object"
	"github.com/phaseline/phaseline/internal/workload"
)

// makeWay prunes ahead of time what stands in the way of a child that was refused, and returns the child's new error.
func makeWay(ctx context.Context, pass *workload.Pass, c child.Prepared, synced apply.Result) error {
	// A render that lacks an input may have left out a child that is still wanted.
	if _, answered := errors.AsType[*apierrors.StatusError](synced.Err); !answered || pass.Rendered.Missing != "" {
		return synced.Err
	}
	wanted := sets.New[object.ID]()
	for _, prepared := range pass.Rendered.Prepared {
		wanted.Insert(prepared.Ref.ID)
	}
	result, err := pass.Inventory().PruneBlockers(ctx, wanted, c.Marked(pass.Owner), synced.Live, synced.Err)
	for _, obj := range result.Deleted {
		pass.RemovedChild(obj)
	}
	return err
}
