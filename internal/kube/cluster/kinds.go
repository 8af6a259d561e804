package cluster

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"

	"k8s.io/apiextensions-apiserver/pkg/apihelpers"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/discovery"
	clientgoscheme "k8s.io/client-go/kubernetes/scheme"

	"github.com/phaseline/phaseline/internal/kube/kubeerr"
)

// Mapping says how a kind is served.
type Mapping struct {
	Resource   schema.GroupVersionResource
	Namespaced bool
	// Definition is the CRD of a custom kind. Its schemas are cut down: see KeepSchema. Do not change it.
	Definition *apiextensionsv1.CustomResourceDefinition
}

// Revision changes whenever the kind's definition does.
func (m Mapping) Revision() string {
	if m.Definition == nil {
		return ""
	}
	return fmt.Sprint(m.Definition.UID, "/", m.Definition.Generation)
}

// hasEtcdVersions reports whether the API server itself stores the kind. An aggregated API's versions need no order.
func (m Mapping) hasEtcdVersions() bool { return m.Definition != nil || IsBuiltIn(m.Resource.Group) }

// definitionUID changes when the CRD is recreated, which deletes all its objects.
func (m Mapping) definitionUID() types.UID {
	if m.Definition == nil {
		return ""
	}
	return m.Definition.UID
}

// serverGroups are built in, but their types are not client-go's.
var serverGroups = []string{"apiextensions.k8s.io", "apiregistration.k8s.io"}

// IsBuiltIn reports whether an API group is one of Kubernetes' own.
func IsBuiltIn(group string) bool {
	return clientgoscheme.Scheme.IsGroupRegistered(group) || slices.Contains(serverGroups, group)
}

// IsNotServed reports whether err says that the cluster has no such kind, as opposed to not answering.
func IsNotServed(err error) bool { return errors.Is(err, kubeerr.ErrNotServed) }

// kinds knows custom kinds from their CRDs and the others from discovery, which lags behind a CRD both ways.
type kinds struct {
	definitions *store
	discovery   *discovery.DiscoveryClient

	keepSchema sync.Map // of schema.GroupKind
	custom     sync.Map // of schema.GroupKind, for every kind that has had a CRD
	groups     atomic.Pointer[discoveredGroups]
	changed    func(schema.GroupKind)

	mu         sync.RWMutex
	discovered map[schema.GroupVersion]discovered
}

// ExpectCRD says that only a CRD can bring these kinds, so that an absent one costs no discovery request.
func (c *Cluster) ExpectCRD(kinds ...schema.GroupVersionKind) {
	for _, kind := range kinds {
		c.kinds.custom.Store(kind.GroupKind(), true)
	}
}

// KeepSchema makes Mapping.Definition of that kind hold the schema of its status. Call it before Start.
func (c *Cluster) KeepSchema(kind schema.GroupKind) { c.kinds.keepSchema.Store(kind, true) }

// Resolve says how a kind is served at one version.
func (c *Cluster) Resolve(ctx context.Context, gvk schema.GroupVersionKind) (Mapping, error) {
	if gvk == crdCache.gvk {
		return crdMapping, nil
	}
	crd, custom, err := c.kinds.definitionOf(ctx, gvk.GroupKind())
	switch {
	case err != nil:
		return Mapping{}, c.NoteFailure(err)
	case !custom:
		mapping, err := c.kinds.discover(ctx, gvk)
		return mapping, c.NoteFailure(err)
	case crd == nil || !apihelpers.HasServedCRDVersion(crd, gvk.Version):
		return Mapping{}, kubeerr.NotServed(gvk)
	}
	return Mapping{
		Resource:   gvk.GroupVersion().WithResource(crd.Spec.Names.Plural),
		Namespaced: crd.Spec.Scope == apiextensionsv1.NamespaceScoped,
		Definition: crd,
	}, nil
}

// AnyVersion returns the kind at the given version, or at another if that one has been retired.
func (c *Cluster) AnyVersion(ctx context.Context, gvk schema.GroupVersionKind) (schema.GroupVersionKind, error) {
	if _, err := c.Resolve(ctx, gvk); !IsNotServed(err) {
		return gvk, err
	}
	versions, err := c.kinds.versionsOf(ctx, gvk.GroupKind())
	if err != nil {
		return gvk, c.NoteFailure(err)
	}
	for _, version := range versions {
		other := gvk.GroupKind().WithVersion(version)
		if _, err := c.Resolve(ctx, other); !IsNotServed(err) {
			return other, err
		}
	}
	return gvk, kubeerr.NotServed(gvk)
}

// definitionOf returns the established CRD of a kind, if any, and whether the kind is known to be a custom one.
func (k *kinds) definitionOf(ctx context.Context, kind schema.GroupKind) (*definition, bool, error) {
	if err := k.definitions.await(ctx); err != nil {
		return nil, false, err
	}
	for _, obj := range k.definitions.indexed(kind.String()) {
		if crd, ok := obj.(*definition); ok && apihelpers.IsCRDConditionTrue(crd, apiextensionsv1.Established) {
			return crd, true, nil
		}
	}
	_, custom := k.custom.Load(kind)
	return nil, custom, nil
}

func (k *kinds) versionsOf(ctx context.Context, kind schema.GroupKind) (versions []string, err error) {
	crd, custom, err := k.definitionOf(ctx, kind)
	if err != nil || custom && crd == nil {
		return nil, err
	}
	if !custom {
		// Each pass asks again for an optional kind that is not installed.
		return k.discoverVersions(ctx, kind.Group, absenceTTL)
	}
	for _, version := range crd.Spec.Versions {
		versions = append(versions, version.Name)
	}
	return versions, nil
}
