package cluster

import (
	"cmp"
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/util/sets"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/phaseline/phaseline/internal/kube/object"
)

// notify requeues the readers that a change concerns, and calls the watchers.
func (c *Cluster) notify(kc *kindCache, s *store, before, after client.Object) {
	kc.changes.Add(1)
	key := client.ObjectKeyFromObject(cmp.Or(after, before))
	terms := slices.Concat(s.termsOf(before), s.termsOf(after))
	isIgnored := c.onlyIgnoredStatusDiffers(kc.key.gvk.GroupKind(), before, after)
	isHidden := s.isIdentity && onlyVersionDiffers(before, after)
	requeue := c.requeueFor(object.NewRef(kc.key.gvk, key).ID, after)

	c.mu.RLock()
	var own, others []topic
	if !isIgnored {
		own = append(own, named(key))
	}
	if !isIgnored && !isHidden {
		if len(kc.readers[topic{bySpec, key}]) > 0 && !OnlyStatusDiffers(before, after) {
			others = append(others, topic{bySpec, key})
		}
		for _, term := range terms {
			own = append(own, byTerm.of(term))
		}
		others = append(others, kc.queriesFor(terms, before, after)...)
	}
	for _, t := range own {
		for _, tracker := range kc.readers[t] {
			requeue(tracker, kc.key.scope)
		}
	}
	for _, t := range others {
		for _, tracker := range kc.readers[t] {
			tracker.Requeue()
		}
	}
	if after == nil && (!s.keepsLastState || len(kc.readers[named(key)]) == 0) {
		s.bodies.Delete(key)
	}
	watchers := slices.AppendSeq(slices.Clip(kc.watchers), maps.Values(kc.observers))
	c.mu.RUnlock()

	for _, watcher := range watchers {
		watcher(before, after)
	}
}

// queriesFor returns the queries that select either state of an object with these terms. The caller holds Cluster.mu.
func (kc *kindCache) queriesFor(terms []string, before, after client.Object) (topics []topic) {
	if len(kc.queries) == 0 {
		return nil
	}
	// A query without a term may select any object.
	for term := range sets.New(terms...).Insert("") {
		for t, query := range kc.queries[term] {
			if query.IsOnlyTerm() || before != nil && query.Matches(before) || after != nil && query.Matches(after) {
				topics = append(topics, t)
			}
		}
	}
	return topics
}

// onlyVersionDiffers compares two identities.
func onlyVersionDiffers(before, after client.Object) bool {
	return before != nil && after != nil && before.GetUID() == after.GetUID() &&
		before.GetDeletionTimestamp().Equal(after.GetDeletionTimestamp()) &&
		maps.Equal(before.GetLabels(), after.GetLabels()) &&
		equality.Semantic.DeepEqual(before.GetOwnerReferences(), after.GetOwnerReferences())
}
