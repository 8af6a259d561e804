package cluster

import (
	"context"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/phaseline/phaseline/internal/kube/object"
	"github.com/phaseline/phaseline/internal/kube/redact"
)

// LiveReader returns a client.Reader that costs a request for each read, and adds each Secret to secrets.
func (c *Client) LiveReader(secrets *redact.Secrets) client.Reader { return liveReader{c, secrets} }

type liveReader struct {
	client  *Client
	secrets *redact.Secrets
}

func (r liveReader) Get(ctx context.Context, key client.ObjectKey, obj client.Object, _ ...client.GetOption) error {
	gvk, err := object.KindOf(obj, r.client.cluster.scheme)
	if err != nil {
		return err
	}
	ref := object.NewRef(gvk, key)
	found, err := r.client.Fetch(ctx, ref)
	if err != nil {
		return err
	}
	if found == nil {
		return object.NotFound(ref.ID)
	}
	r.secrets.Learn(found)
	return object.Into(found, obj)
}

func (r liveReader) List(ctx context.Context, list client.ObjectList, opts ...client.ListOption) error {
	gvk, err := object.ItemKindOf(list, r.client.cluster.scheme)
	if err != nil {
		return err
	}
	items, err := r.client.List(ctx, gvk, opts...)
	if err != nil {
		return err
	}
	for _, item := range items {
		item.SetManagedFields(nil)
		r.secrets.Learn(item)
	}
	return object.IntoList(items, 0, gvk, list)
}
