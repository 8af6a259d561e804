package overview

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/sets"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/phaseline/phaseline/internal/engine/child"
	"github.com/phaseline/phaseline/internal/engine/outcome"
	"github.com/phaseline/phaseline/internal/kube/cluster"
	"github.com/phaseline/phaseline/internal/kube/object"
	"github.com/phaseline/phaseline/internal/operator/module"
	"github.com/phaseline/phaseline/internal/workload"
)

type definition = apiextensionsv1.CustomResourceDefinition

type kind struct {
	gvk         schema.GroupVersionKind
	controllers []*workload.Reconciler
	// module and Reconciler are those of the controller that reports on it, if there is one.
	module string
	*workload.Reconciler
	names        []string
	isNamespaced bool
}

// scan is one reading of the cluster, which lists each kind at most once.
type scan struct {
	reader    client.Client
	operator  child.Operator
	namespace string
	kinds     []*kind
	names     names

	lists map[listing]listed
	// indexes have the objects of a listing by some term.
	indexes map[listing]index
	// owned has the children of each kind by the label of their workload.
	owned map[schema.GroupKind]index
	nodes map[object.ID]*Node
	// definitions has nil for a kind whose CRD could not be read.
	definitions map[schema.GroupKind]*definition
	// podNamespaces are those in which pods were looked for.
	podNamespaces sets.Set[string]

	// forbidden are the kinds that the user may not read.
	forbidden                    sets.Set[schema.GroupKind]
	hasListed, isPartial, isHome bool
	failure                      error
}

type listing struct {
	gvk                 schema.GroupVersionKind
	namespace, selector string
}

type listed struct {
	objects []*unstructured.Unstructured
	err     error
}

type index map[string][]*unstructured.Unstructured

func newScan(reader client.Client, modules module.Set, query Query) (*scan, error) {
	s := &scan{
		reader: reader, operator: query.Operator, namespace: query.Namespace,
		names: names{}, lists: map[listing]listed{}, indexes: map[listing]index{},
		owned: map[schema.GroupKind]index{}, nodes: map[object.ID]*Node{},
		definitions:   map[schema.GroupKind]*definition{},
		podNamespaces: sets.New[string](), forbidden: sets.New[schema.GroupKind](),
	}
	kinds, kindErr := modules.Kinds(query.Operator)
	crds, crdErr := modules.CRDs()
	if err := cmp.Or(kindErr, crdErr); err != nil {
		return nil, err
	}
	for _, controller := range kinds {
		k := s.kindOf(controller.GVK.GroupKind())
		if k == nil {
			k = &kind{gvk: controller.GVK}
			s.kinds = append(s.kinds, k)
			s.names.add(k.gvk.GroupKind())
		}
		k.controllers = append(k.controllers, controller.Reconciler)
		if controller.Kind.Report != workload.InEvents {
			k.module, k.Reconciler = controller.Module, controller.Reconciler
		}
	}
	for _, crd := range crds {
		names := crd.Spec.Names
		gk := schema.GroupKind{Group: crd.Spec.Group, Kind: names.Kind}
		if k := s.kindOf(gk); k != nil {
			k.names = append([]string{crd.Name, names.Plural, names.Kind, gk.String()}, names.ShortNames...)
			k.isNamespaced = crd.Spec.Scope == apiextensionsv1.NamespaceScoped
		}
	}
	// Every cluster serves these. A 404 in discovery would otherwise pass for a cluster without any workloads.
	for _, gk := range []schema.GroupKind{object.Namespace, object.CRD} {
		if _, err := reader.RESTMapper().RESTMapping(gk, "v1"); err != nil {
			return nil, fmt.Errorf("ask the cluster what it serves: %w", err)
		}
	}
	return s, nil
}

func (k *kind) isReported() bool { return k != nil && k.module != "" }
func (k *kind) hasStatus() bool  { return k.isReported() && !k.Kind.IsForeign() }

// reportOn returns what a foreign object's metadata says of it, or false for any other.
func (k *kind) reportOn(obj *unstructured.Unstructured) (outcome.Outcome, bool) {
	if !k.isReported() || k.Kind.LastOutcome == nil || obj.GetDeletionTimestamp() != nil {
		return outcome.Outcome{}, false
	}
	last := k.Kind.LastOutcome(obj)
	return outcome.Of(last), last != nil
}

func (s *scan) kindOf(gk schema.GroupKind) *kind {
	for _, k := range s.kinds {
		if k.gvk.GroupKind() == gk {
			return k
		}
	}
	return nil
}

// childrenOf returns what has the marks of a workload, whichever controller has put them there.
func (s *scan) childrenOf(ctx context.Context, k *kind, obj *unstructured.Unstructured) []*unstructured.Unstructured {
	if !k.isReported() {
		return nil
	}
	var children []*unstructured.Unstructured
	for _, controller := range k.controllers {
		if !controller.Kind.IsWorkload(obj) {
			continue
		}
		label := child.NewOwner(s.operator, controller.Kind.Name, obj).Label
		for _, gvk := range controller.Kind.ChildKindsOf(obj) {
			children = append(children, s.ownedOf(ctx, gvk)[label]...)
		}
	}
	for _, foreign := range s.kinds {
		if foreign == k || foreign.module != k.module || foreign.Kind.Report != workload.InMetadata {
			continue
		}
		controlled := s.indexed(ctx, listing{gvk: foreign.gvk}, controllerUID)
		children = append(children, controlled[string(obj.GetUID())]...)
	}
	slices.SortFunc(children, object.Compare)
	return slices.Compact(children)
}

func controllerUID(obj metav1.Object) []string {
	if controller := metav1.GetControllerOfNoCopy(obj); controller != nil {
		return []string{string(controller.UID)}
	}
	return nil
}

func (s *scan) ownedOf(ctx context.Context, gvk schema.GroupVersionKind) index {
	if owned, listed := s.owned[gvk.GroupKind()]; listed {
		return owned
	}
	children := listing{gvk: gvk, selector: s.operator.ChildLabel()}
	if _, err := s.list(ctx, children); apierrors.IsForbidden(err) {
		children.namespace = s.namespace
	}
	s.owned[gvk.GroupKind()] = s.indexed(ctx, children, child.WorkloadLabels)
	return s.owned[gvk.GroupKind()]
}

// indexed spares each workload a scan of the list. A listing has one index, so terms has to be the same at each call.
func (s *scan) indexed(ctx context.Context, l listing, terms func(metav1.Object) []string) index {
	if s.indexes[l] != nil {
		return s.indexes[l]
	}
	objects, err := s.list(ctx, l)
	s.warnIfForbidden(l.gvk.GroupKind(), err)
	found := index{}
	for _, obj := range objects {
		for _, term := range terms(obj) {
			found[term] = append(found[term], obj)
		}
	}
	s.indexes[l] = found
	return found
}

// list also remembers a refusal, so that a user with few rights does not ask again for each workload.
func (s *scan) list(ctx context.Context, l listing) ([]*unstructured.Unstructured, error) {
	result, isKnown := s.lists[l]
	if !isKnown {
		result.objects, result.err = s.request(ctx, l)
		s.lists[l] = result
	}
	return result.objects, result.err
}

// request takes a kind that is not served for one without objects.
func (s *scan) request(ctx context.Context, l listing) ([]*unstructured.Unstructured, error) {
	var list client.ObjectList = &unstructured.UnstructuredList{}
	if object.IsConfig(l.gvk.GroupKind()) {
		list = &metav1.PartialObjectMetadataList{}
	}
	list.GetObjectKind().SetGroupVersionKind(l.gvk.GroupVersion().WithKind(l.gvk.Kind + "List"))
	selector, err := labels.Parse(l.selector)
	if err != nil {
		return nil, fmt.Errorf("read the label selector: %w", err)
	}
	err = s.reader.List(ctx, list, client.InNamespace(l.namespace), client.MatchingLabelsSelector{Selector: selector})
	s.hasListed = s.hasListed || err == nil
	if err != nil && !meta.IsNoMatchError(err) && !cluster.IsAbsent(err) {
		return nil, fmt.Errorf("list %s: %w", l.gvk.GroupKind(), err)
	}

	items, err := meta.ExtractList(list)
	objects := make([]*unstructured.Unstructured, len(items))
	for i := 0; i < len(items) && err == nil; i++ {
		items[i].GetObjectKind().SetGroupVersionKind(l.gvk)
		objects[i], err = object.ToUnstructured(items[i], nil)
	}
	return objects, err
}

// definitionOf returns nil for a kind that has no CRD, or one that the user may not see.
func (s *scan) definitionOf(ctx context.Context, gvk schema.GroupVersionKind) (*definition, error) {
	if crd, known := s.definitions[gvk.GroupKind()]; known {
		return crd, nil
	}
	mapping, err := s.reader.RESTMapper().RESTMapping(gvk.GroupKind(), gvk.Version)
	if err != nil {
		return nil, err
	}
	stored := object.Blank(object.Named(object.CRD.WithVersion("v1"), mapping.Resource.GroupResource().String()))
	err = s.reader.Get(ctx, client.ObjectKeyFromObject(stored), stored)
	var crd *definition
	if err == nil {
		crd = &definition{}
		err = object.Into(stored, crd)
	}
	if err != nil && !cluster.IsAbsent(err) {
		s.warnIfForbidden(object.CRD, fmt.Errorf("read the CRD of %s: %w", gvk.GroupKind(), err))
	}
	s.definitions[gvk.GroupKind()] = crd
	return crd, nil
}

// warnIfForbidden reports whether it has warned. Any other error fails the scan.
func (s *scan) warnIfForbidden(kind schema.GroupKind, err error) bool {
	if apierrors.IsForbidden(err) {
		s.forbidden.Insert(kind)
		return true
	}
	s.failure = cmp.Or(s.failure, err)
	return false
}

func (s *scan) allWarnings() (warnings []string) {
	if s.isHome {
		warnings = append(warnings, "you may not look into all namespaces, so this is only "+s.namespace)
	}
	var kinds []string
	for kind := range s.forbidden {
		kinds = append(kinds, s.names.ofKind(kind))
	}
	if len(kinds) > 0 {
		slices.Sort(kinds)
		warnings = append(warnings, "you may not read these kinds, so they are left out: "+strings.Join(kinds, ", "))
	}
	return warnings
}
