package apply

import (
	"context"

	rbacv1 "k8s.io/api/rbac/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	clientgoscheme "k8s.io/client-go/kubernetes/scheme"

	"github.com/phaseline/phaseline/internal/engine/child"
	"github.com/phaseline/phaseline/internal/engine/ownership"
	"github.com/phaseline/phaseline/internal/kube/object"
)

// An apply costs the API server about a quarter more than a POST. But a POST is credited with the server's defaults,
// and those must not be mistaken for fields that are no longer rendered. So it is used for the kinds whose defaults
// package ownership knows.

// postedKinds has true for those that get defaults other than a Secret's type.
var postedKinds = map[schema.GroupKind]bool{
	object.ConfigMap:         false,
	object.Secret:            false,
	{Kind: "ServiceAccount"}: false,

	{Group: rbacv1.GroupName, Kind: "Role"}:               false,
	{Group: rbacv1.GroupName, Kind: "RoleBinding"}:        false,
	{Group: rbacv1.GroupName, Kind: "ClusterRole"}:        false,
	{Group: rbacv1.GroupName, Kind: "ClusterRoleBinding"}: false,

	object.Service:                      true,
	{Group: "apps", Kind: "Deployment"}: true,
}

// post creates the child. It returns false if that is left to an apply.
func (s *syncer) post(ctx context.Context, desired *unstructured.Unstructured) (isSent bool, err error) {
	hasDefaults, isPosted := postedKinds[s.want.Ref.GroupKind()]
	if !isPosted || losesZeros(desired) {
		return false, nil
	}
	err = s.write(func() (*unstructured.Unstructured, error) {
		return s.Cluster.CreateStrictly(ctx, desired, child.CreatorFor(s.Owner.FieldManager))
	})
	if apierrors.IsBadRequest(err) && !transientRefusal.MatchString(err.Error()) {
		// It does not fit the schema. The refusal of an apply names the fields, and is the same as for an update.
		return false, nil
	}
	if err != nil || !hasDefaults {
		return true, err
	}

	// Only now can an unknown default, or one that a webhook has changed, be told from a rendered field.
	if err := s.parseFields(); err != nil {
		return true, err
	}
	if defaults, unknown := s.fields.Unrendered(desired.Object, nil); !unknown.Empty() {
		return true, s.setManagedFields(ctx, s.fields.FoldCreation(defaults.Union(unknown)))
	}
	return true, nil
}

// losesZeros reports whether decoding drops a rendered field such as readOnly: false. Only an apply would make that
// ours, and so show it when somebody sets it.
func losesZeros(desired *unstructured.Unstructured) bool {
	if !lacksZero(nil, desired.Object) {
		return false
	}
	typed, err := clientgoscheme.Scheme.New(desired.GroupVersionKind())
	if err == nil {
		err = runtime.DefaultUnstructuredConverter.FromUnstructured(desired.Object, typed)
	}
	if err != nil {
		return true
	}
	decoded, err := runtime.DefaultUnstructuredConverter.ToUnstructured(typed)
	return err != nil || lacksZero(decoded, desired.Object)
}

// lacksZero reports whether desired has an empty value where decoded has none.
func lacksZero(decoded, desired any) bool {
	switch desired := desired.(type) {
	case map[string]any:
		for name, field := range desired {
			if lacksZero(object.At(decoded, name), field) {
				return true
			}
		}
	case []any:
		for i, item := range desired {
			var counterpart any
			if decoded := items(decoded); i < len(decoded) {
				counterpart = decoded[i]
			}
			if lacksZero(counterpart, item) {
				return true
			}
		}
	}
	return decoded == nil && ownership.IsZero(desired)
}

// foldCreationIfNeeded comes before an update. Most only change or add fields, and need no more than the apply.
func (s *syncer) foldCreationIfNeeded(ctx context.Context, c *change) error {
	if !s.fields.HasCreation() {
		return nil
	}
	defaults, dropped := s.fields.Unrendered(c.desired.Object, s.ceded)
	movesFields := len(c.predecessors)+len(c.restorers) > 0 || !c.unwanted.Empty() || s.past.autoscaled
	if dropped.Empty() && !movesFields && s.fields.Corrected() == nil {
		return nil
	}
	return s.setManagedFields(ctx, s.fields.FoldCreation(defaults))
}

func (s *syncer) foldCreation(ctx context.Context, c *change) error {
	if !s.fields.HasCreation() {
		return nil
	}
	defaults, _ := s.fields.Unrendered(c.desired.Object, s.ceded)
	return s.setManagedFields(ctx, s.fields.FoldCreation(defaults))
}
