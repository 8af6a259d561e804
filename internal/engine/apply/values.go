package apply

import (
	"context"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/phaseline/phaseline/internal/engine/child"
)

// setValues sends the usual update, such as a new image, as a patch of the values that have changed. That costs the API
// server two thirds of an apply. It returns false if the update is left to an apply.
func (s *syncer) setValues(ctx context.Context, c *change) (isSent bool, err error) {
	if !c.intact {
		return false, nil
	}
	values, suffice := s.fields.NewValues(c.desired.Object)
	if !suffice || losesZeros(c.desired) {
		return false, nil
	}
	err = s.write(func() (*unstructured.Unstructured, error) {
		return s.Cluster.SetValues(ctx, s.Live, values, child.CreatorFor(s.Owner.FieldManager))
	})
	// The refusal of a patch may quote the whole object, a Secret's data included. That of an apply names the fields.
	isRefused := apierrors.IsInvalid(err) || apierrors.IsBadRequest(err) || apierrors.IsRequestEntityTooLargeError(err)
	return !isRefused && !apierrors.IsNotFound(err), err
}
