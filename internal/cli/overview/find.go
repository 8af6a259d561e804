package overview

import (
	"context"
	"fmt"
	"slices"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/phaseline/phaseline/internal/operator/module"
)

// find returns the workloads that a query chooses, and the scan that has found them.
func find(
	ctx context.Context, reader client.Client, modules module.Set, query Query,
) (*scan, []*unstructured.Unstructured, error) {
	s, err := newScan(reader, modules, query)
	if err != nil {
		return nil, nil, err
	}
	workloads, err := s.workloads(ctx, query)
	isShutOut := !s.hasListed && (s.isPartial || apierrors.IsForbidden(err))
	if !isShutOut || query.Namespace != "" || query.HomeNamespace == "" {
		return s, workloads, err
	}

	query.Namespace = query.HomeNamespace
	home, atHome, homeErr := find(ctx, reader, modules, query)
	if home == nil || !home.hasListed {
		return s, workloads, err
	}
	home.isHome = true
	return home, atHome, homeErr
}

func (s *scan) workloads(ctx context.Context, query Query) (workloads []*unstructured.Unstructured, _ error) {
	kinds, err := s.kindsNamed(query.Kind)
	if err != nil {
		return nil, err
	}
	for _, k := range kinds {
		all, err := s.list(ctx, listing{k.gvk, s.namespace, query.Selector})
		switch {
		case err == nil:
		case query.Kind != "" || !apierrors.IsForbidden(err):
			return nil, err
		case k.isNamespaced || s.namespace == "":
			// Whoever may see only some kinds still gets those. A tenant does not miss the cluster-scoped ones.
			s.isPartial = s.warnIfForbidden(k.gvk.GroupKind(), err)
		}
		for _, obj := range all {
			if query.Name == "" || obj.GetName() == query.Name {
				workloads = append(workloads, obj)
			}
		}
	}
	if len(workloads) == 0 && query.Name != "" {
		query.Kind = kinds[0].gvk.Kind
		return nil, NotFoundError{query}
	}
	return workloads, nil
}

// kindsNamed returns all kinds of workloads for "".
func (s *scan) kindsNamed(name string) (named []*kind, err error) {
	var known []string
	matches := func(other string) bool { return strings.EqualFold(name, other) }
	for _, k := range s.kinds {
		if !k.hasStatus() {
			continue
		}
		known = append(known, s.names.ofKind(k.gvk.GroupKind()))
		if name == "" || slices.ContainsFunc(k.names, matches) {
			named = append(named, k)
		}
	}
	if len(named) == 0 {
		return nil, fmt.Errorf("%q is no kind of workload; there are: %s", name, strings.Join(known, ", "))
	}
	return named, nil
}
