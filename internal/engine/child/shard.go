package child

import (
	"maps"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/phaseline/phaseline/internal/kube/object"
)

// shardLabelPrefix starts one label for each shard that has a workload which wants the child.
const shardLabelPrefix = "phaseline.io/shard-"

// Shard is the share of the workloads that one process works on. Nil stands for all of them.
type Shard struct {
	Operator Operator
	Selector labels.Selector
	// A child of one of the WorkloadKinds inherits its owner's ShardLabels.
	WorkloadKinds sets.Set[schema.GroupKind]
}

func (s *Shard) String() string {
	if s == nil {
		return ""
	}
	return s.Selector.String()
}

// ID tells shards apart in names.
func (s *Shard) ID() string { return shortHash(s.Operator.qualifier() + s.String()) }

// Label is on all children of the shard's workloads.
func (s *Shard) Label() string { return shardLabelPrefix + s.ID() }

// Has reports whether obj carries the shard's Label.
func (s *Shard) Has(obj metav1.Object) bool { return object.Labels.Get(obj, s.Label()) == "true" }

// In returns the owner as a member of a shard.
func (o Owner) In(shard *Shard, workload metav1.Object) Owner {
	if shard == nil {
		return o
	}
	o.shard, o.shardLabels = shard, labels.Set{}
	requirements, _ := shard.Selector.Requirements()
	for _, r := range requirements {
		if value, set := object.Labels.Lookup(workload, r.Key()); set {
			o.shardLabels[r.Key()] = value
		}
	}
	return o
}

// ShardLabels returns the labels that put the owner into its shard.
func (o Owner) ShardLabels() labels.Set { return o.shardLabels }

// LabelForShard gives obj the Label of the owner's shard. Those of other shards go, unless obj is shared.
func (o Owner) LabelForShard(obj metav1.Object) {
	if o.shard == nil {
		return
	}
	if len(OwnerLabels(obj)) == 1 {
		object.Labels.Delete(obj, labelKeys(obj, shardLabelPrefix)...)
	}
	addLabels(obj, labels.Set{o.shard.Label(): "true"})
}

// shardLabels returns the labels that a child inherits. A rendered label wins.
func (p Prepared) shardLabels(owner Owner) labels.Set {
	if owner.shard == nil || !owner.shard.WorkloadKinds.Has(p.Ref.GroupKind()) {
		return nil
	}
	inherited := maps.Clone(owner.shardLabels)
	for key := range object.Labels.Keys(p.Body) {
		delete(inherited, key)
	}
	return inherited
}

// HasShardLabels reports whether live has the labels that it inherits. They are not in the digest, so that they wait
// for no rollout.
func (p Prepared) HasShardLabels(owner Owner, live metav1.Object) bool {
	inherited := p.shardLabels(owner)
	return len(inherited) == 0 || inherited.AsSelectorPreValidated().Matches(labels.Set(live.GetLabels()))
}
