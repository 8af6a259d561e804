// Package workload is the engine's centre: the one Reconciler, and the state of a pass.
//
// It knows no kind's Go type. Package phaseline adds those, and documents the types that have the same names here.
// docs/project/architecture.md follows a request through it.
package workload

import (
	"context"
	"reflect"
	"slices"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/phaseline/phaseline/apis/status"
	"github.com/phaseline/phaseline/internal/engine/child"
	"github.com/phaseline/phaseline/internal/engine/inventory"
	"github.com/phaseline/phaseline/internal/engine/rollout"
	"github.com/phaseline/phaseline/internal/kube/object"
)

// Workload is the behaviour of a kind.
type Workload interface {
	Dependencies(context.Context, *Request) ([]Dependency, error)
	Render(context.Context, *Request) (Desired, error)
	CheckReady(context.Context, *Request) error
	Mutate(context.Context, *Pass) error
	CleanUp(context.Context, *Pass) error
	ReportStatus(context.Context, *Pass) error
}

// Dependency is an object that has to exist and be ready.
type Dependency struct {
	Object client.Object
	Ready  func(*unstructured.Unstructured) error
}

// Desired is the result of a render.
type Desired struct {
	Children  []child.Child
	InOrder   bool
	Patches   []Patch
	Missing   string
	Suppliers []object.ID
	Warnings  []string
	Facts     any
}

// Patch is a change to somebody else's object.
type Patch struct {
	Before, After client.Object
	Always        bool
}

// Kind is a Workload with its options.
type Kind struct {
	Name     string
	Type     reflect.Type
	Workload Workload
	// Operator is set by whoever runs the kind.
	Operator child.Operator

	ChildKinds []schema.GroupVersionKind
	Inputs     []Input
	Report     Report
	Finalizer  string
	// CleansUp is set if the Workload's CleanUp does anything.
	CleansUp bool
	// HasPreview is set if the Workload renders otherwise without a cluster.
	HasPreview bool
	Workers    int
	Resync     time.Duration

	Selects                               func(metav1.Object) bool
	AnnotationSelector                    labels.Selector
	Confinable, Indivisible, IgnoresPause bool

	ActAs, OwnerName func(client.Object) string
	OnRemove         func(*Pass, *unstructured.Unstructured) inventory.Removal
	OnGone           []func(client.ObjectKey)
	// LastOutcome returns nil for an object that it does not report on.
	LastOutcome func(client.Object) error
	Takeover    Takeover
	Pace        Pace
}

// Pace is phaseline.Rollout, if it IsSet.
type Pace struct {
	IsSet    bool
	Rate     rollout.Rate
	IsExempt func(*Pass) bool
}

// Input tunes the cache for one kind.
type Input struct {
	Kind                                  schema.GroupVersionKind
	IgnoreStatus, OnlyByCRD, SpecManagers bool
}

// Report says where the outcome of a pass is shown.
type Report int

// The places for an outcome.
const (
	InStatus Report = iota
	InOwnStatus
	InMetadata
	InEvents
)

// Takeover describes the operator that a kind replaces.
type Takeover struct {
	Lease                     string
	Finalizers, FieldManagers []string
	Children                  func(*Pass) []object.Ref
}

// IsForeign reports whether the objects are another controller's, and so get neither a status nor a finalizer.
func (k *Kind) IsForeign() bool { return k.Report >= InMetadata }

// NewObject returns an empty object of the kind.
func (k *Kind) NewObject() client.Object {
	obj, _ := reflect.TypeAssert[client.Object](reflect.New(k.Type.Elem()))
	return obj
}

// IsWorkload reports whether the kind's selectors match obj, which may be nil.
func (k *Kind) IsWorkload(obj client.Object) bool {
	return obj != nil && (k.Selects == nil || k.Selects(obj)) &&
		(k.AnnotationSelector == nil || k.AnnotationSelector.Matches(labels.Set(obj.GetAnnotations())))
}

// ChildKindsOf returns the kinds that a workload's children may have: the declared ones and the recorded ones.
func (k *Kind) ChildKindsOf(workload *unstructured.Unstructured) []schema.GroupVersionKind {
	return k.childKindsWith(k.RecordOf(workload))
}

func (k *Kind) childKindsWith(record status.Record) []schema.GroupVersionKind {
	kinds := slices.Clone(k.ChildKinds)
	for _, gvk := range record.ChildKinds {
		kinds = append(kinds, schema.GroupVersionKind(gvk))
	}
	return kinds
}

// RecordOf returns what the engine has stored about a workload. A status of another shape holds no record.
func (k *Kind) RecordOf(workload *unstructured.Unstructured) (record status.Record) {
	if k.IsForeign() {
		return k.annotatedRecord(workload)
	}
	stored, _ := workload.Object["status"].(map[string]any)
	if runtime.DefaultUnstructuredConverter.FromUnstructured(stored, &record) != nil {
		return status.Record{}
	}
	return record
}

func (k *Kind) decode(stored *unstructured.Unstructured) (client.Object, error) {
	obj := k.NewObject()
	return obj, object.Into(stored, obj)
}
