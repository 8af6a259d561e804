package catalog

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"k8s.io/apiextensions-apiserver/pkg/apihelpers"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/apimachinery/pkg/version"
	"k8s.io/client-go/discovery"

	"github.com/phaseline/phaseline/internal/kube/cluster"
	"github.com/phaseline/phaseline/internal/kube/object"
)

// Server is what an API server says of itself.
type Server struct {
	// Version is nil for files.
	Version *version.Info
	// APIs has each GROUP/VERSION and each GROUP/VERSION/KIND, sorted. For files it has only what their CRDs define.
	APIs []string
}

// The keys of the cache: the server as discovery shows it, and with the CRDs of the moment.
type (
	discoveredServer struct{}
	wholeServer      struct{}
)

// APIsOf returns what a CRD adds to Server.APIs.
func APIsOf(crd *apiextensionsv1.CustomResourceDefinition) (apis []string) {
	for _, v := range crd.Spec.Versions {
		if groupVersion := crd.Spec.Group + "/" + v.Name; v.Served {
			apis = append(apis, groupVersion, groupVersion+"/"+crd.Spec.Names.Kind)
		}
	}
	return apis
}

// Server implements Catalog.
func (f *Files) Server(context.Context) (*Server, error) {
	apis := sets.New[string]()
	for definition := range maps.Values(f.crds) {
		if crd := new(apiextensionsv1.CustomResourceDefinition); object.Into(definition, crd) == nil {
			apis.Insert(APIsOf(crd)...)
		}
	}
	return &Server{APIs: sets.List(apis)}, nil
}

func (l live) Server(ctx context.Context) (*Server, error) {
	changes := l.tracker.FollowDefinitions()
	discovered, err := cached(l.CRDReconciler, discoveredServer{}, "", func() (*Server, error) {
		return l.discoverServer(ctx)
	})
	if err != nil {
		return nil, err
	}
	revision := fmt.Sprintf("%p/", discovered) + strconv.FormatInt(changes, 10)
	return cached(l.CRDReconciler, wholeServer{}, revision, func() (*Server, error) {
		var crds apiextensionsv1.CustomResourceDefinitionList
		err := l.tracker.ListCached(ctx, &crds)
		apis := sets.New(discovered.APIs...)
		for _, crd := range crds.Items {
			if apihelpers.IsCRDConditionTrue(&crd, apiextensionsv1.Established) {
				apis.Insert(APIsOf(&crd)...)
			}
		}
		return &Server{Version: discovered.Version, APIs: sets.List(apis)}, err
	})
}

// discoverServer leaves out the groups of CRDs, for which discovery lags and no watch shows its changes.
func (l live) discoverServer(ctx context.Context) (*Server, error) {
	info, err := l.cluster.Discovery().ServerVersionWithContext(ctx)
	if err != nil {
		return nil, fmt.Errorf("ask for the server's version: %w", err)
	}
	_, lists, err := l.cluster.Discovery().ServerGroupsAndResourcesWithContext(ctx)
	if err := l.checkDiscovery(lists, err); err != nil {
		return nil, err
	}
	// An aggregated API that is down is still installed.
	if failed, isPartial := errors.AsType[*discovery.ErrGroupDiscoveryFailed](err); isPartial {
		for groupVersion := range failed.Groups {
			lists = append(lists, &metav1.APIResourceList{GroupVersion: groupVersion.String()})
		}
	}

	var crds apiextensionsv1.CustomResourceDefinitionList
	err = l.tracker.ListCached(ctx, &crds)
	server := &Server{Version: info}
	for _, list := range lists {
		group, _, _ := strings.Cut(list.GroupVersion, "/")
		defines := func(crd apiextensionsv1.CustomResourceDefinition) bool { return crd.Spec.Group == group }
		if !cluster.IsBuiltIn(group) && slices.ContainsFunc(crds.Items, defines) {
			continue
		}
		server.APIs = append(server.APIs, list.GroupVersion)
		for _, resource := range list.APIResources {
			server.APIs = append(server.APIs, list.GroupVersion+"/"+resource.Kind)
		}
	}
	return server, err
}
