// Package fakecluster is an in-memory stand-in for a cluster.Tracker that records every request.
//
// It runs Kubernetes' own field manager, so its managedFields are those of a real API server. It has no defaults, no
// validation and no garbage collector: what depends on those is tested in test/engine.
package fakecluster

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"sync"
	"testing"

	jsonpatch "github.com/evanphx/json-patch/v5"
	"github.com/go-openapi/jsonpointer"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/managedfields"
	"k8s.io/apimachinery/pkg/util/managedfields/managedfieldstest"
	"k8s.io/client-go/applyconfigurations"
	clientgoscheme "k8s.io/client-go/kubernetes/scheme"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/phaseline/phaseline/internal/engine/child"
	"github.com/phaseline/phaseline/internal/kube/cluster"
	"github.com/phaseline/phaseline/internal/kube/kubeerr"
	"github.com/phaseline/phaseline/internal/kube/object"
)

// Cluster holds objects, and a cache of them that is current unless Freeze is called.
type Cluster struct {
	// Requests has a verb and a name, such as "apply web", for each call that would reach the API server.
	Requests []string
	// Validate, if set, sees each object that is about to be stored, and the one that it replaces, if any.
	Validate func(obj, old *unstructured.Unstructured) error
	// Failures has the error for a request, or for the cached read "list KIND".
	Failures map[string]error
	// Unserved are the versions of kinds that the cluster lacks.
	Unserved []schema.GroupVersionKind

	t       testing.TB
	objects map[object.ID]*unstructured.Unstructured
	frozen  map[object.ID]*unstructured.Unstructured
	version int
}

// New returns an empty cluster.
func New(tb testing.TB) *Cluster {
	tb.Helper()
	// Resource versions start above the one that an apply sends for an object that must not exist.
	return &Cluster{
		t: tb, objects: map[object.ID]*unstructured.Unstructured{}, Failures: map[string]error{}, version: 1,
	}
}

var builtInTypes = sync.OnceValue(func() managedfields.TypeConverter {
	return applyconfigurations.NewTypeConverter(clientgoscheme.Scheme)
})

func fieldManager(gvk schema.GroupVersionKind) *managedfields.FieldManager {
	if clientgoscheme.Scheme.Recognizes(gvk) {
		return managedfieldstest.NewFakeFieldManager(builtInTypes(), gvk)
	}
	return managedfieldstest.NewFakeFieldManager(managedfields.NewDeducedTypeConverter(), gvk)
}

func (c *Cluster) request(verb, name string) error {
	c.Requests = append(c.Requests, verb+" "+name)
	return c.Failures[verb+" "+name]
}

func (c *Cluster) validate(obj, old *unstructured.Unstructured) error {
	if c.Validate == nil {
		return nil
	}
	return c.Validate(obj, old)
}

// write runs the field manager's Apply or Update on the stored object, and stores the result.
func (c *Cluster) write(
	obj *unstructured.Unstructured, manager string, isApply bool,
) (*unstructured.Unstructured, error) {
	ref := object.RefTo(obj)
	old := c.objects[ref.ID]
	live := old.DeepCopy()
	if old == nil {
		live = &unstructured.Unstructured{}
		live.SetGroupVersionKind(ref.GVK())
	}
	var result runtime.Object
	var err error
	if isApply {
		result, err = fieldManager(ref.GVK()).Apply(live, obj.DeepCopy(), manager, true)
	} else {
		result, err = fieldManager(ref.GVK()).Update(live, obj.DeepCopy(), manager)
	}
	if err != nil {
		return nil, err
	}
	obj, err = object.ToUnstructured(result, clientgoscheme.Scheme)
	if err != nil {
		return nil, err
	}
	if err := c.validate(obj, old); err != nil {
		return nil, err
	}
	return c.Put(obj), nil
}

// Put stores an object as it is, managedFields included. It fills in the metadata that the server would.
func (c *Cluster) Put(obj *unstructured.Unstructured) *unstructured.Unstructured {
	obj = obj.DeepCopy()
	c.version++
	obj.SetResourceVersion(strconv.Itoa(c.version))
	if obj.GetUID() == "" {
		obj.SetUID(types.UID(fmt.Sprint("uid-", c.version)))
	}
	if created := obj.GetCreationTimestamp(); created.IsZero() {
		obj.SetCreationTimestamp(metav1.Now())
	}
	c.objects[object.RefTo(obj).ID] = obj
	return obj.DeepCopy()
}

// isOutdated reports whether a write that was decided on obj would lose a race.
func (c *Cluster) isOutdated(obj *unstructured.Unstructured) bool {
	stored := c.objects[object.RefTo(obj).ID]
	if stored == nil {
		return obj.GetUID() != ""
	}
	return stored.GetResourceVersion() != obj.GetResourceVersion()
}

func merged(obj *unstructured.Unstructured, patch []byte) (*unstructured.Unstructured, error) {
	before, err := obj.MarshalJSON()
	if err != nil {
		return nil, err
	}
	after, err := jsonpatch.MergePatch(before, patch)
	if err != nil {
		return nil, err
	}
	result := &unstructured.Unstructured{}
	return result, result.UnmarshalJSON(after)
}

// Apply is a forced server-side apply.
func (c *Cluster) Apply(
	_ context.Context, obj *unstructured.Unstructured, manager string,
) (*unstructured.Unstructured, error) {
	if err := c.request("apply", obj.GetName()); err != nil {
		return nil, err
	}
	if c.isOutdated(obj) {
		return nil, apierrors.NewConflict(schema.GroupResource{}, obj.GetName(), errors.New("it has changed"))
	}
	return c.write(obj, manager, true)
}

// CreateStrictly creates an object that must not exist.
func (c *Cluster) CreateStrictly(
	_ context.Context, obj *unstructured.Unstructured, manager string,
) (*unstructured.Unstructured, error) {
	if err := c.request("create", obj.GetName()); err != nil {
		return nil, err
	}
	if c.objects[object.RefTo(obj).ID] != nil {
		return nil, apierrors.NewConflict(schema.GroupResource{}, obj.GetName(), errors.New("it exists"))
	}
	return c.write(obj, manager, false)
}

// SetValues sets fields by their JSON pointers.
func (c *Cluster) SetValues(
	_ context.Context, obj *unstructured.Unstructured, values map[string]any, manager string,
) (*unstructured.Unstructured, error) {
	if err := c.request("set", obj.GetName()); err != nil {
		return nil, err
	}
	if c.isOutdated(obj) {
		return nil, apierrors.NewConflict(schema.GroupResource{}, obj.GetName(), errors.New("it has changed"))
	}
	obj = c.objects[object.RefTo(obj).ID].DeepCopy()
	for text, value := range values {
		pointer, err := jsonpointer.New(text)
		if err == nil {
			_, err = pointer.Set(obj.Object, value)
		}
		if err != nil {
			return nil, err
		}
	}
	return c.write(obj, manager, false)
}

// Quietly only writes, since there is no watch.
func (*Cluster) Quietly(_ object.ID, write cluster.Write) (*unstructured.Unstructured, error) {
	return write()
}

// EditShared sends each edit by itself.
func (c *Cluster) EditShared(
	ctx context.Context, live *unstructured.Unstructured, manager string, edit cluster.Edit,
) (*unstructured.Unstructured, error) {
	edited := live.DeepCopy()
	edit(edited)
	return c.Change(ctx, live, edited, manager)
}

// Patch sends a merge patch.
func (c *Cluster) Patch(
	_ context.Context, obj *unstructured.Unstructured, patch client.Patch, manager string, _ ...string,
) (*unstructured.Unstructured, error) {
	if err := c.request("patch", obj.GetName()); err != nil {
		return nil, err
	}
	if c.isOutdated(obj) {
		return nil, kubeerr.Outdated("%s has changed meanwhile", obj.GetName())
	}
	data, err := patch.Data(obj)
	if err != nil {
		return nil, err
	}
	obj, err = merged(c.objects[object.RefTo(obj).ID], data)
	if err != nil {
		return nil, err
	}
	return c.write(obj, manager, false)
}

// Change patches the difference between two states.
func (c *Cluster) Change(
	ctx context.Context, before, after *unstructured.Unstructured, manager string,
) (*unstructured.Unstructured, error) {
	data, err := client.MergeFrom(before).Data(after)
	if err != nil {
		return nil, err
	}
	return c.Patch(ctx, before, client.RawPatch(types.MergePatchType, data), manager)
}

// Delete deletes an object at once.
func (c *Cluster) Delete(_ context.Context, obj *unstructured.Unstructured) error {
	if err := c.request("delete", obj.GetName()); err != nil {
		return err
	}
	if c.isOutdated(obj) {
		return kubeerr.Outdated("%s has changed meanwhile", obj.GetName())
	}
	delete(c.objects, object.RefTo(obj).ID)
	return nil
}

// TryCreate is a dry run.
func (c *Cluster) TryCreate(_ context.Context, obj *unstructured.Unstructured) error {
	if err := c.request("try-create", obj.GetName()); err != nil {
		return err
	}
	return c.validate(obj, nil)
}

// TryChange is a dry run.
func (c *Cluster) TryChange(_ context.Context, before, after *unstructured.Unstructured) error {
	if err := c.request("try-change", before.GetName()); err != nil {
		return err
	}
	return c.validate(after, before)
}

// Fetch reads past the cache.
func (c *Cluster) Fetch(_ context.Context, ref object.Ref) (*unstructured.Unstructured, error) {
	if err := c.request("get", ref.Name); err != nil {
		return nil, err
	}
	return c.objects[ref.ID].DeepCopy(), nil
}

// FetchAsOperator is Fetch.
func (c *Cluster) FetchAsOperator(ctx context.Context, ref object.Ref) (*unstructured.Unstructured, error) {
	return c.Fetch(ctx, ref)
}

// Full costs a request for the kinds whose data the cache leaves out.
func (c *Cluster) Full(ctx context.Context, obj *unstructured.Unstructured) (*unstructured.Unstructured, error) {
	if ref := object.RefTo(obj); object.IsConfig(ref.GroupKind()) {
		return c.Fetch(ctx, ref)
	}
	return obj, nil
}

func (c *Cluster) cache() map[object.ID]*unstructured.Unstructured {
	if c.frozen != nil {
		return c.frozen
	}
	return c.objects
}

// HasChildLabel reports whether Child would find obj.
func (*Cluster) HasChildLabel(obj metav1.Object) bool { return child.IsLabelled(obj) }

// Child reads a labelled object from the cache.
func (c *Cluster) Child(_ context.Context, ref object.Ref) (*unstructured.Unstructured, error) {
	obj := c.cache()[ref.ID].DeepCopy()
	if obj == nil || !c.HasChildLabel(obj) {
		return nil, nil
	}
	if object.IsConfig(ref.GroupKind()) {
		delete(obj.Object, "data")
	}
	return obj, nil
}

// Labelled lists the children of a kind that carry a label.
func (c *Cluster) Labelled(
	ctx context.Context, gvk schema.GroupVersionKind, label string,
) (found []*unstructured.Unstructured, _ error) {
	for id := range c.cache() {
		obj, _ := c.Child(ctx, object.Ref{ID: id})
		if obj != nil && id.GroupKind() == gvk.GroupKind() && slices.Contains(child.OwnerLabels(obj), label) {
			found = append(found, obj)
		}
	}
	return found, c.Failures["list "+gvk.Kind]
}

// Identity reads any object from the cache.
func (c *Cluster) Identity(_ context.Context, ref object.Ref) (metav1.Object, error) {
	if obj := c.cache()[ref.ID]; obj != nil {
		return obj.DeepCopy(), nil
	}
	return nil, nil
}

// IsTaken reports whether the cache has any object of that name.
func (c *Cluster) IsTaken(ctx context.Context, ref object.Ref) (bool, error) {
	found, err := c.Identity(ctx, ref)
	return found != nil, err
}

// ListCached lists the objects of a kind that the options select.
func (c *Cluster) ListCached(_ context.Context, list client.ObjectList, opts ...client.ListOption) error {
	gvk, err := object.ItemKindOf(list, clientgoscheme.Scheme)
	if err != nil {
		return err
	}
	query, err := object.NewQuery(opts...)
	if err != nil {
		return err
	}
	var items []*unstructured.Unstructured
	for id, obj := range c.cache() {
		if id.GroupKind() == gvk.GroupKind() && query.Matches(obj) {
			items = append(items, obj)
		}
	}
	return errors.Join(c.Failures["list "+gvk.Kind], object.IntoList(items, 0, gvk, list))
}

// AwaitUnlabelled does nothing, since there are no watches.
func (*Cluster) AwaitUnlabelled(context.Context, *unstructured.Unstructured) error { return nil }

// Resolve fails for a kind that is Unserved.
func (c *Cluster) Resolve(_ context.Context, gvk schema.GroupVersionKind) (cluster.Mapping, error) {
	if slices.Contains(c.Unserved, gvk) {
		return cluster.Mapping{}, kubeerr.NotServed(gvk)
	}
	return cluster.Mapping{}, nil
}

// AnyVersion knows no other versions.
func (c *Cluster) AnyVersion(ctx context.Context, gvk schema.GroupVersionKind) (schema.GroupVersionKind, error) {
	_, err := c.Resolve(ctx, gvk)
	return gvk, err
}
