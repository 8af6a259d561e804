package cluster

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	jsonpatch "github.com/evanphx/json-patch/v5"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/dynamic"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/phaseline/phaseline/internal/kube/object"
)

// boundPatch adds to a merge patch the UID that the object has to have. A resource version alone is no guard against
// a recreated object: a restored etcd gives the same ones out again.
func boundPatch(obj *unstructured.Unstructured, patch client.Patch) ([]byte, error) {
	data, err := patch.Data(obj)
	if err != nil || obj.GetUID() == "" || patch.Type() != types.MergePatchType {
		return data, err
	}
	return jsonpatch.MergeMergePatches(fmt.Appendf(nil, `{"metadata":{"uid":%q}}`, obj.GetUID()), data)
}

// valuesPatch returns a JSON patch that sets fields by their pointers, provided that obj is still current.
func valuesPatch(obj *unstructured.Unstructured, values map[string]any) ([]byte, error) {
	operations := []any{
		map[string]any{"op": "test", "path": "/metadata/uid", "value": string(obj.GetUID())},
		map[string]any{"op": "replace", "path": "/metadata/resourceVersion", "value": obj.GetResourceVersion()},
	}
	for pointer, value := range values {
		operations = append(operations, map[string]any{"op": "add", "path": pointer, "value": value})
	}
	return json.Marshal(operations)
}

// SetValues sends a valuesPatch, and refuses unknown fields. The error is the API server's own.
func (c *Client) SetValues(
	ctx context.Context, obj *unstructured.Unstructured, values map[string]any, manager string,
) (*unstructured.Unstructured, error) {
	patch, err := valuesPatch(obj, values)
	if err != nil {
		return nil, err
	}
	options := metav1.PatchOptions{FieldManager: manager, FieldValidation: metav1.FieldValidationStrict}
	return c.write(ctx, object.RefTo(obj), func(r dynamic.ResourceInterface) (*unstructured.Unstructured, error) {
		return r.Patch(ctx, obj.GetName(), types.JSONPatchType, patch, options)
	})
}

// ReplaceStatus writes the full status of obj, provided that obj is still current. It is a JSON patch because a
// status subresource ignores the UID in any other.
func (c *Client) ReplaceStatus(
	ctx context.Context, obj *unstructured.Unstructured, status any, manager string, subresources ...string,
) (*unstructured.Unstructured, error) {
	patch, err := valuesPatch(obj, map[string]any{"/status": status})
	if err != nil {
		return nil, fmt.Errorf("encode the status of %s: %w", object.RefTo(obj), err)
	}
	return c.Patch(ctx, obj, client.RawPatch(types.JSONPatchType, patch), manager, subresources...)
}

// conflictIfReplaced turns the refusal of a write to a recreated object into a conflict. The server calls such a write
// invalid, with metadata.uid as the cause or with none.
func (c *Client) conflictIfReplaced(ctx context.Context, obj *unstructured.Unstructured, err error) error {
	refusal, ok := errors.AsType[*apierrors.StatusError](err)
	if !ok || !apierrors.IsInvalid(err) || obj.GetUID() == "" {
		return err
	}
	hasField := func(cause metav1.StatusCause) bool { return cause.Field != "" }
	isOfUID := func(cause metav1.StatusCause) bool { return cause.Field == "metadata.uid" }
	if details := refusal.ErrStatus.Details; details != nil &&
		slices.ContainsFunc(details.Causes, hasField) && !slices.ContainsFunc(details.Causes, isOfUID) {
		return err
	}
	ref := object.RefTo(obj)
	live, failure := c.Fetch(ctx, ref)
	if failure != nil || live != nil && live.GetUID() == obj.GetUID() {
		return err
	}
	return apierrors.NewConflict(schema.GroupResource{Group: ref.Group, Resource: ref.Kind}, ref.Name, err)
}
