package cluster

import (
	"cmp"
	"context"
	"fmt"
	"net/http"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/transport"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/phaseline/phaseline/internal/kube/jsontree"
	"github.com/phaseline/phaseline/internal/kube/kubeerr"
	"github.com/phaseline/phaseline/internal/kube/object"
)

// Client sends requests with one user's rights. Each method costs one request, and stores its reply in the caches.
// They share all of a reply but its metadata: see object.WithOwnMetadata.
type Client struct {
	cluster     *Cluster
	dynamic     dynamic.Interface
	beforeWrite func(context.Context) error
}

// as returns the Client that impersonates a user, or the operator's own for "".
func (c *Cluster) as(user string) (*Client, error) {
	if user == "" {
		return c.Own, nil
	}
	impersonating := *c.httpClient
	next := cmp.Or(c.httpClient.Transport, http.DefaultTransport)
	config := transport.ImpersonationConfig{UserName: user}
	impersonating.Transport = transport.NewImpersonatingRoundTripper(config, next)
	dynamicClient, err := newDynamic(c.config, &impersonating)
	return &Client{cluster: c, dynamic: dynamicClient}, err
}

// Fetch reads an object from the API server. It returns nil if there is none.
func (c *Client) Fetch(ctx context.Context, ref object.Ref) (*unstructured.Unstructured, error) {
	obj, err := c.request(ctx, ref, func(r dynamic.ResourceInterface) (*unstructured.Unstructured, error) {
		return r.Get(ctx, ref.Name, metav1.GetOptions{})
	})
	if client.IgnoreNotFound(err) != nil {
		return nil, fmt.Errorf("read %s: %w", ref, err)
	}
	return obj, nil
}

// Full returns all of a child that a cache has shown, or nil. Only a Secret or a ConfigMap costs a request.
func (c *Client) Full(ctx context.Context, shown *unstructured.Unstructured) (*unstructured.Unstructured, error) {
	if ref := object.RefTo(shown); object.IsConfig(ref.GroupKind()) {
		return c.Fetch(ctx, ref)
	}
	return shown, nil
}

// List asks the API server for the objects of a kind, by namespace and selectors.
func (c *Client) List(
	ctx context.Context, gvk schema.GroupVersionKind, opts ...client.ListOption,
) ([]*unstructured.Unstructured, error) {
	options := new(client.ListOptions).ApplyOptions(opts)
	collection := object.NewRef(gvk, client.ObjectKey{Namespace: options.Namespace})
	restores := c.cluster.restores.Load()
	var list *unstructured.UnstructuredList
	err := c.call(ctx, collection, func(r dynamic.ResourceInterface) (err error) {
		list, err = r.List(ctx, *options.AsListOptions())
		return err
	})
	if err != nil {
		return nil, fmt.Errorf("list %s: %w", gvk.GroupKind(), err)
	}
	items := make([]*unstructured.Unstructured, len(list.Items))
	stores := c.cluster.storesOf(gvk)
	if c.cluster.restores.Load() != restores {
		stores = nil
	}
	for i := range items {
		items[i] = &list.Items[i]
		for _, s := range stores {
			if s.held(client.ObjectKeyFromObject(items[i])).resourceVersion() != items[i].GetResourceVersion() {
				s.learn(items[i])
			}
		}
	}
	return items, nil
}

// Create makes an object that must not exist yet. The error is the API server's own.
func (c *Client) Create(
	ctx context.Context, obj *unstructured.Unstructured, manager string,
) (*unstructured.Unstructured, error) {
	return c.create(ctx, obj, metav1.CreateOptions{FieldManager: manager})
}

func (c *Client) create(
	ctx context.Context, obj *unstructured.Unstructured, options metav1.CreateOptions,
) (*unstructured.Unstructured, error) {
	return c.write(ctx, object.RefTo(obj), func(r dynamic.ResourceInterface) (*unstructured.Unstructured, error) {
		return r.Create(ctx, obj, options)
	})
}

// CreateStrictly is Create that refuses unknown fields, as Apply does. An object that exists is a conflict.
func (c *Client) CreateStrictly(
	ctx context.Context, obj *unstructured.Unstructured, manager string,
) (*unstructured.Unstructured, error) {
	options := metav1.CreateOptions{FieldManager: manager, FieldValidation: metav1.FieldValidationStrict}
	created, err := c.create(ctx, obj, options)
	if apierrors.IsAlreadyExists(err) {
		ref := object.RefTo(obj)
		return nil, apierrors.NewConflict(schema.GroupResource{Group: ref.Group, Resource: ref.Kind}, ref.Name, err)
	}
	return created, err
}

// Apply is a forced server-side apply. The error is the API server's own, but a recreated object is a conflict.
func (c *Client) Apply(
	ctx context.Context, obj *unstructured.Unstructured, manager string,
) (*unstructured.Unstructured, error) {
	data, err := jsontree.Append(nil, obj.Object)
	if err != nil {
		return nil, err
	}
	// An apply refuses unknown fields anyway. Validation would parse it again, only to look for repeated keys.
	options := metav1.PatchOptions{
		FieldManager: manager, Force: new(true), FieldValidation: metav1.FieldValidationIgnore,
	}
	ref := object.RefTo(obj)
	applied, err := c.write(ctx, ref, func(r dynamic.ResourceInterface) (*unstructured.Unstructured, error) {
		return r.Patch(ctx, obj.GetName(), types.ApplyYAMLPatchType, data, options)
	})
	return applied, c.conflictIfReplaced(ctx, obj, err)
}

// Patch sends a merge patch to obj, and never to a recreated object. A conflict is a kubeerr.ErrOutdated.
func (c *Client) Patch(
	ctx context.Context, obj *unstructured.Unstructured, patch client.Patch, manager string, subresources ...string,
) (*unstructured.Unstructured, error) {
	ref := object.RefTo(obj)
	data, err := boundPatch(obj, patch)
	if err != nil {
		return nil, fmt.Errorf("patch %s: %w", ref, err)
	}
	patched, err := c.write(ctx, ref, func(r dynamic.ResourceInterface) (*unstructured.Unstructured, error) {
		return r.Patch(ctx, ref.Name, patch.Type(), data, metav1.PatchOptions{FieldManager: manager}, subresources...)
	})
	err = c.conflictIfReplaced(ctx, obj, err)
	if apierrors.IsConflict(err) || apierrors.IsNotFound(err) {
		return nil, c.lostRace(ctx, ref)
	}
	if err != nil {
		return nil, fmt.Errorf("patch %s: %w", ref, err)
	}
	return patched, nil
}

// Change patches the difference between two states of an object, provided that before is still current.
func (c *Client) Change(
	ctx context.Context, before, after *unstructured.Unstructured, manager string,
) (*unstructured.Unstructured, error) {
	data, err := client.MergeFromWithOptions(before, client.MergeFromWithOptimisticLock{}).Data(after)
	if err != nil {
		return nil, fmt.Errorf("patch %s: %w", object.RefTo(before), err)
	}
	return c.Patch(ctx, before, client.RawPatch(types.MergePatchType, data), manager)
}

// Delete deletes obj unless it has changed or been recreated since it was read.
func (c *Client) Delete(ctx context.Context, obj *unstructured.Unstructured) error {
	return c.DeleteAs(ctx, object.RefTo(obj), obj)
}

// DeleteAs is Delete for an object of any Go type.
func (c *Client) DeleteAs(ctx context.Context, ref object.Ref, obj metav1.Object) error {
	if err := c.checkWrite(ctx); err != nil {
		return err
	}
	options := metav1.DeleteOptions{
		Preconditions: &metav1.Preconditions{UID: new(obj.GetUID()), ResourceVersion: new(obj.GetResourceVersion())},
		// Some kinds, such as Job, leave their pods behind by default.
		PropagationPolicy: new(metav1.DeletePropagationBackground),
	}
	err := c.call(ctx, ref, func(r dynamic.ResourceInterface) error { return r.Delete(ctx, ref.Name, options) })
	if apierrors.IsConflict(err) {
		return c.lostRace(ctx, ref)
	}
	if client.IgnoreNotFound(err) != nil {
		return fmt.Errorf("delete %s: %w", ref, err)
	}
	for _, s := range c.cluster.storesOf(ref.GVK()) {
		s.learnDeletion(ref.Key(), obj.GetUID())
	}
	return nil
}

// lostRace catches the caches up, so that the next pass does not lose the same race to a slow watch.
func (c *Client) lostRace(ctx context.Context, ref object.Ref) error {
	if _, err := c.Fetch(ctx, ref); err != nil {
		return err
	}
	return kubeerr.Outdated("%s has changed meanwhile", ref)
}

func (c *Client) checkWrite(ctx context.Context) error {
	if c.beforeWrite == nil {
		return nil
	}
	return c.beforeWrite(ctx)
}

type sender func(dynamic.ResourceInterface) (*unstructured.Unstructured, error)

func (c *Client) write(ctx context.Context, ref object.Ref, send sender) (*unstructured.Unstructured, error) {
	if err := c.checkWrite(ctx); err != nil {
		return nil, err
	}
	return c.request(ctx, ref, send)
}

func (c *Client) request(ctx context.Context, ref object.Ref, send sender) (*unstructured.Unstructured, error) {
	learn := c.cluster.expectReply(ref)
	var reply *unstructured.Unstructured
	err := c.call(ctx, ref, func(r dynamic.ResourceInterface) (err error) {
		reply, err = send(r)
		return err
	})
	if err != nil {
		return nil, err
	}
	learn(reply)
	return reply, nil
}

// call sends every request. Its error is a NotFound only if an object does not exist.
func (c *Client) call(ctx context.Context, ref object.Ref, send func(dynamic.ResourceInterface) error) error {
	mapping, err := c.cluster.Resolve(ctx, ref.GVK())
	if err != nil {
		return err
	}
	return c.cluster.checkNotFound(ref, mapping, send(c.dynamic.Resource(mapping.Resource).Namespace(ref.Namespace)))
}
