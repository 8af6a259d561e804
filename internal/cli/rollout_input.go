package cli

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/client-go/discovery"
	"k8s.io/client-go/discovery/cached/memory"
	"k8s.io/client-go/restmapper"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/phaseline/phaseline/apis/status"
	"github.com/phaseline/phaseline/internal/cli/overview"
	"github.com/phaseline/phaseline/internal/kube/object"
)

const programInput = "program"

// findInput takes a kind in any of the ways that kubectl does. The object has to exist: for a mistyped name, there
// would seem to be no rollout.
func (r *rolloutRun) findInput(ctx context.Context, argument string) (*status.RolloutInput, error) {
	if argument == programInput {
		return &status.RolloutInput{
			APIVersion: "v1", Kind: object.Namespace.Kind, Name: r.valuesNamespace, Program: true,
		}, nil
	}
	kind, name, _ := strings.Cut(argument, "/")
	if kind == "" || name == "" {
		return nil, fmt.Errorf("%q is no input; write KIND/NAME or %s", argument, programInput)
	}
	mapping, err := r.mappingOf(kind)
	if err != nil {
		return nil, err
	}
	input := &status.RolloutInput{Name: name}
	input.APIVersion, input.Kind = mapping.GroupVersionKind.ToAPIVersionAndKind()
	if mapping.Scope.Name() == meta.RESTScopeNameNamespace {
		input.Namespace = r.namespace
	}
	_, err = r.get(ctx, *input)
	return input, err
}

func (r *rolloutRun) mappingOf(kind string) (*meta.RESTMapping, error) {
	server, err := discovery.NewDiscoveryClientForConfig(r.reader.config)
	if err != nil {
		return nil, err
	}
	served := memory.NewMemCacheClient(server)
	mapper := restmapper.NewShortcutExpander(restmapper.NewDeferredDiscoveryRESTMapper(served), served, nil)
	kinds, err := mapper.KindsFor(schema.ParseGroupResource(strings.ToLower(kind)).WithVersion(""))
	if meta.IsNoMatchError(err) {
		return nil, fmt.Errorf("the cluster has no kind %q", kind)
	}
	if err != nil {
		return nil, fmt.Errorf("ask the cluster what it serves: %w", err)
	}
	named := sets.New[string]()
	for _, gvk := range kinds {
		named.Insert(gvk.GroupKind().String())
	}
	// A kind of the core group has no longer name.
	if len(named) > 1 && kinds[0].Group != "" {
		return nil, fmt.Errorf("%q may be %s", kind, strings.Join(sets.List(named), " or "))
	}
	return mapper.RESTMapping(kinds[0].GroupKind(), kinds[0].Version)
}

// get reads only metadata, since an input may be a Secret.
func (r *rolloutRun) get(ctx context.Context, input status.RolloutInput) (*metav1.PartialObjectMetadata, error) {
	obj := &metav1.PartialObjectMetadata{}
	obj.SetGroupVersionKind(schema.FromAPIVersionAndKind(input.APIVersion, input.Kind))
	id := overview.IDOf(input)
	err := r.reader.Get(ctx, id.Key(), obj)
	switch {
	case err == nil:
		return obj, nil
	case client.IgnoreNotFound(err) != nil:
		return nil, fmt.Errorf("read %s: %w", id, err)
	case input.Program:
		return nil, fmt.Errorf(
			"%s stands for the program, and does not exist; create it, or give --values-namespace", id)
	}
	return nil, fmt.Errorf("there is no %s", id)
}

// chooseInput returns the input to steer, and its unfinished rollouts. It has to be named unless only one has any.
func (r *rolloutRun) chooseInput(ctx context.Context) (status.RolloutInput, []status.Rollout, error) {
	found, err := r.read(ctx)
	if err != nil {
		return status.RolloutInput{}, nil, err
	}
	unfinished := found.Unfinished()
	var arguments []string
	for _, rollout := range unfinished {
		arguments = append(arguments, argumentsFor(rollout.Input))
	}
	arguments = slices.Compact(slices.Sorted(slices.Values(arguments)))
	switch {
	case r.input != nil && (len(unfinished) == 0 || r.Flags().Changed("values-namespace")):
		return *r.input, unfinished, nil
	case len(unfinished) == 0:
		return status.RolloutInput{}, nil, fmt.Errorf("no rollout is under way; name an input as KIND/NAME or %s",
			programInput)
	case len(arguments) > 1 && r.input == nil:
		return status.RolloutInput{}, nil, fmt.Errorf("several rollouts are under way; name one of these inputs:\n  %s",
			strings.Join(arguments, "\n  "))
	}
	// The status knows best which Namespace stands for the program.
	return unfinished[0].Input, unfinished, nil
}

func argumentsFor(input status.RolloutInput) string {
	if input.Program {
		return programInput
	}
	arguments := overview.IDOf(input).GroupKind().String() + "/" + input.Name
	if input.Namespace != "" {
		arguments += " -n " + input.Namespace
	}
	return arguments
}
