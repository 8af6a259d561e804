package child

import (
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/phaseline/phaseline/internal/kube/object"
)

// ForSource returns the owner of the children that o, the parent, renders for another object, the source.
// They belong to the source, which neither controls them nor gets a finalizer.
func (o Owner) ForSource(source client.Object, standInKey string) Owner {
	ref := object.RefTo(source)
	name := SourceName(ref.ID)
	label := o.Label + "-" + shortHash(name)
	standsFor := ref.ID
	if ref.GroupKind() == object.File {
		standsFor = o.ID
	}
	return Owner{
		Ref: ref, UID: source.GetUID(), Label: label,
		Operator: o.Operator, Controller: o.Controller, FieldManager: o.FieldManager,
		StandInKey: standInKey, standInValue: standsFor.Key().String(),
		writer: Writer{o.ID, name, o.Operator}, parentUID: o.UID, annotations: labels.Set{label: name},
		shard: o.shard, shardLabels: o.shardLabels,
	}
}

// Parent returns the workload that ForSource was called on, and otherwise the owner itself.
func (o Owner) Parent() object.ID { return o.writer.ID }

// HasParent reports whether the owner was made by ForSource. A workload can be its own source.
func (o Owner) HasParent() bool { return o.writer.source != "" }

// IsNamedBy reports whether obj has an owner reference to the workload, or the annotation that stands in for one.
func (o Owner) IsNamedBy(obj metav1.Object) bool {
	value, hasStandIn := object.Annotations.Lookup(obj, o.StandInKey)
	return o.IsReferencedBy(obj) || hasStandIn && value == o.standInValue && !IsCopy(obj)
}

// HasSiblingOn reports whether obj is a child of another source of the same parent.
func (o Owner) HasSiblingOn(obj metav1.Object) bool {
	parent := o.Label[:strings.LastIndex(o.Label, "-")+1]
	hasParent := func(key string) bool { return strings.HasPrefix(key, parent) }
	return !o.Tracks(obj) && slices.ContainsFunc(OwnerLabels(obj), hasParent)
}

// MayTakeKept reports whether the owner may take a child that another workload has kept. A source shares by
// default, so obj must have had the same source, or a file that may have moved.
func (o Owner) MayTakeKept(want Prepared, obj metav1.Object) bool {
	if o.Controls || UsualWave(want.Ref.GroupKind()) == WaveFoundation {
		return want.Shared
	}
	source := o.Label[strings.LastIndex(o.Label, "-"):]
	hasSource := func(key string) bool { return strings.HasSuffix(key, source) }
	return slices.ContainsFunc(OwnerLabels(obj), hasSource) || o.GroupKind() == object.File && o.HasSiblingOn(obj)
}

// SourcesOf returns the sources for which the workload has obj as a child.
func (o Owner) SourcesOf(obj metav1.Object) (sources []object.ID) {
	for _, key := range OwnerLabels(obj) {
		if name := object.Annotations.Get(obj, key); name != "" && strings.HasPrefix(key, o.Label+"-") {
			sources = append(sources, ParseSource(name))
		}
	}
	return sources
}

// SourceName is the stored form of a source: Kind.group/namespace/name, where the namespace may be empty.
func SourceName(id object.ID) string { return id.GroupKind().String() + "/" + id.Key().String() }

// ParseSource reverses SourceName.
func ParseSource(name string) object.ID {
	kind, rest, _ := strings.Cut(name, "/")
	namespace, name, _ := strings.Cut(rest, "/")
	gk := schema.ParseGroupKind(kind)
	return object.ID{Group: gk.Group, Kind: gk.Kind, Namespace: namespace, Name: name}
}
