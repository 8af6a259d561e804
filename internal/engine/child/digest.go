package child

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"slices"
	"sync"
)

// digests has those that were computed, which takes as long as encoding the body.
type digests struct {
	mu       sync.Mutex
	byPolicy []policyDigest
}

type policyDigest struct {
	policy Policy
	digest string
}

// Digest identifies what the child should be. It is the same for every workload that wants the same.
func (p Prepared) Digest() string {
	known := cmp.Or(p.digests, &digests{})
	known.mu.Lock()
	defer known.mu.Unlock()
	at := slices.IndexFunc(known.byPolicy, func(d policyDigest) bool { return d.policy == p.Policy })
	if at < 0 {
		at = len(known.byPolicy)
		known.byPolicy = append(known.byPolicy, policyDigest{p.Policy, p.computeDigest()})
	}
	return known.byPolicy[at].digest
}

func (p Prepared) computeDigest() string {
	body := p.Body
	if len(p.Ceded) > 0 {
		body = body.DeepCopy()
		Omit(body, p.Ceded)
	}
	hash := sha256.New()
	// The body came out of a JSON decoder, so it encodes; and maps are encoded in key order.
	_ = json.NewEncoder(hash).Encode([]any{p.Policy.String(), p.Wave, body.Object})
	return hex.EncodeToString(hash.Sum(nil)[:16])
}

// Matches reports whether a workload that wrote this digest wants the same as this one, however it came by the child.
func (p Prepared) Matches(digest string) bool {
	chosen := p.chosenPolicy()
	policies := []Policy{p.Policy, chosen.forKind(p.Ref.GroupKind())}
	for _, origin := range []Origin{Made, Inherited, Borrowed, Updated} {
		policies = append(policies, chosen.With(origin))
	}
	return slices.ContainsFunc(policies, func(policy Policy) bool {
		p.Policy = policy
		return p.Digest() == digest
	})
}
