package apply

import (
	"cmp"
	"context"
	"slices"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/phaseline/phaseline/internal/child"
)

// inherit returns the policy of an object that a part finds in the place of a child. It says where the object
// came from, and so stays as the first part to meet it has set it.
func (s *syncer) inherit() (child.Policy, error) {
	policy := child.Unowned
	if s.Owner.IsNamedBy(s.Live) {
		policy = child.Adopted
	}
	if s.Owner.Wrote(s.Live) {
		if child.DigestOf(s.Live) == s.want.Digest() {
			policy = s.want.Policy
		}
		for _, key := range slices.Sorted(slices.Values(child.OwnerLabels(s.Live))) {
			policy = child.Policy(s.Live.GetLabels()[key])
		}
		policy = cmp.Or(s.Owner.PolicyOf(s.Live), policy)
	}
	if policy == child.Unowned && s.want.IfExists == child.Refuse {
		return policy, alreadyExists(s.want.Ref)
	}
	return policy, nil
}

// Vet returns the conflict that Sync would meet with a stranger in the place of a part's child. It writes nothing.
func (a *Applier) Vet(ctx context.Context, want child.Planned) error {
	if want.IfExists != child.Refuse || want.Policy == child.Held || !a.Owner.IsPart() {
		return nil
	}
	// A read that fails is the failure of that child alone, in its turn.
	live, _ := a.Find(ctx, want)
	if live == nil {
		return nil
	}
	s := &syncer{Applier: a, want: want, Result: Result{Live: live}}
	if _, err := s.inherit(); err != nil {
		return cmp.Or(a.Cluster.AwaitUnlabelled(ctx, live), err)
	}
	return nil
}

// Find returns the object that has a child's name, labelled or not, or nil.
func (a *Applier) Find(ctx context.Context, want child.Planned) (*unstructured.Unstructured, error) {
	live, err := a.Cluster.Child(ctx, want.Ref)
	if live != nil || err != nil {
		return live, err
	}
	return a.Cluster.Fetch(ctx, want.Ref)
}
