package sandbox

import (
	"encoding/json"
	"errors"
	"maps"

	jsonpatch "github.com/evanphx/json-patch/v5"
	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/uuid"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/phaseline/phaseline/internal/kube/object"
)

// edit returns the next state of an object. It is given a copy, or nil.
type edit func(current *unstructured.Unstructured) (*unstructured.Unstructured, error)

// write takes an edit through all that the API server would do with it. Each write gives a new version.
func (x *exchange) write(change edit) (*unstructured.Unstructured, error) {
	e := x.entryOf(x.key)
	e.writing.Lock()
	defer e.writing.Unlock()
	if err := x.load(e); err != nil {
		return nil, err
	}
	var current *unstructured.Unstructured
	if e.After != nil {
		current = x.atVersion(e.After)
	}
	next, err := change(current.DeepCopy())
	if err != nil {
		return nil, err
	}

	contentDiffers := func() bool { return !equality.Semantic.DeepEqual(contentOf(current), contentOf(next)) }
	if current == nil {
		next.SetUID(uuid.NewUUID())
		next.SetCreationTimestamp(metav1.Now())
		next.SetGeneration(1)
	}
	if current == nil || contentDiffers() {
		if err := x.dryRun(e.stored, next); err != nil {
			return nil, err
		}
	}
	if current != nil && current.GetGeneration() > 0 && contentDiffers() {
		next.SetGeneration(current.GetGeneration() + 1)
	}
	x.commit(x.req.Context(), e, next, x.info.Subresource != "")
	return next, nil
}

// load pins the cluster's object, which later reads then agree on.
func (x *exchange) load(e *entry) error {
	if e.loaded {
		return nil
	}
	stored, err := x.fetch()
	if client.IgnoreNotFound(err) != nil {
		return err
	}
	x.mu.Lock()
	defer x.mu.Unlock()
	e.loaded = true
	e.stored, e.Before, e.After = stored, stored, stored
	return nil
}

func contentOf(obj *unstructured.Unstructured) map[string]any {
	content := maps.Clone(obj.Object)
	delete(content, "metadata")
	delete(content, "status")
	return content
}

func (x *exchange) create() (*unstructured.Unstructured, error) {
	obj := &unstructured.Unstructured{}
	if err := obj.UnmarshalJSON(x.body); err != nil {
		return nil, apierrors.NewBadRequest(err.Error())
	}
	if x.req.URL.Query().Has("dryRun") {
		return x.dryRunCreate(obj)
	}
	x.key.Name = obj.GetName()
	return x.write(func(current *unstructured.Unstructured) (*unstructured.Unstructured, error) {
		if current != nil {
			return nil, apierrors.NewAlreadyExists(x.key.GroupResource, x.key.Name)
		}
		if err := x.checkFields(obj); err != nil {
			return nil, err
		}
		return x.track(object.Blank(object.RefTo(obj)), obj)
	})
}

// checkFields refuses unknown fields if the request asks for that. An apply refuses the same ones.
func (x *exchange) checkFields(obj *unstructured.Unstructured) error {
	if x.req.URL.Query().Get("fieldValidation") != metav1.FieldValidationStrict {
		return nil
	}
	obj = obj.DeepCopy()
	obj.SetManagedFields(nil)
	_, err := x.apply(nil, obj)
	return err
}

func (x *exchange) patch(current *unstructured.Unstructured) (*unstructured.Unstructured, error) {
	patchType := types.PatchType(x.req.Header.Get("Content-Type"))
	if current == nil && patchType != types.ApplyPatchType {
		return nil, x.notFound()
	}
	next := &unstructured.Unstructured{}
	data, err := patched(current, patchType, x.body)
	if err == nil {
		err = next.UnmarshalJSON(data)
	}
	if err != nil {
		return nil, apierrors.NewBadRequest(err.Error())
	}
	switch version := next.GetResourceVersion(); {
	case current != nil && version != "" && version != current.GetResourceVersion():
		return nil, x.conflict()
	case x.info.Subresource != "" && current != nil:
		current.Object["status"] = next.Object["status"]
		return current, nil
	case patchType == types.ApplyPatchType:
		return x.apply(current, next)
	}
	if err := x.checkFields(next); err != nil {
		return nil, err
	}
	return x.track(current, next)
}

func patched(obj *unstructured.Unstructured, patchType types.PatchType, patch []byte) ([]byte, error) {
	if patchType == types.ApplyPatchType {
		return patch, nil
	}
	data, err := obj.MarshalJSON()
	if err != nil {
		return nil, err
	}
	if patchType != types.JSONPatchType {
		return jsonpatch.MergePatch(data, patch)
	}
	operations, err := jsonpatch.DecodePatch(patch)
	if err != nil {
		return nil, err
	}
	return operations.Apply(data)
}

func (x *exchange) delete(current *unstructured.Unstructured) (*unstructured.Unstructured, error) {
	if current == nil {
		return nil, x.notFound()
	}
	var options metav1.DeleteOptions
	if err := json.Unmarshal(x.body, &options); err != nil {
		return nil, apierrors.NewBadRequest(err.Error())
	}
	version := ptr.Deref(options.Preconditions, metav1.Preconditions{}).ResourceVersion
	if version != nil && *version != current.GetResourceVersion() {
		return nil, x.conflict()
	}
	current.SetDeletionTimestamp(new(metav1.Now()))
	return current, nil
}

func (x *exchange) conflict() error {
	return apierrors.NewConflict(x.key.GroupResource, x.key.Name, errors.New("the object has been modified"))
}
