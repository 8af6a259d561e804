package acl

import (
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	"github.com/phaseline/phaseline/apis/extensions/v1alpha1"
)

// staleItems returns status.stale for the verdicts.
func staleItems(verdicts []verdict) (items []v1alpha1.ACLStaleRules) {
	byID := map[string][]verdict{}
	for _, v := range verdicts {
		if v.ruleID != "" {
			byID[v.ruleID] = append(byID[v.ruleID], v)
		}
	}
	for _, ruleID := range slices.Sorted(maps.Keys(byID)) {
		item := v1alpha1.ACLStaleRules{RuleID: ruleID, Rules: []egressRule{}}
		for _, v := range byID[ruleID] {
			item.Rules, item.Digest = append(item.Rules, v.rules...), item.Digest+v.digest
			item.Shares = append(item.Shares, v1alpha1.ACLStaleShare{Digest: v.digest, Count: len(v.rules)})
		}
		if len(item.Shares) == 1 {
			item.Shares = nil
		} else {
			item.Digest = digestOf(item.Digest)
		}
		items = append(items, item)
	}
	return items
}

// staleRules returns what a destination last gave. Of a shared item it gets only its own share, or its
// outage would keep alive what the others have lost.
func staleRules(items []v1alpha1.ACLStaleRules, ruleID, digest string) []egressRule {
	at := slices.IndexFunc(items, func(item v1alpha1.ACLStaleRules) bool { return item.RuleID == ruleID })
	if ruleID == "" || at < 0 {
		return nil
	}
	item := items[at]
	if item.Digest == "" || item.Digest == digest {
		return soundRules(item.Rules)
	}
	rest := item.Rules
	for _, share := range item.Shares {
		count := min(max(share.Count, 0), len(rest))
		if share.Digest == digest {
			return soundRules(rest[:count])
		}
		rest = rest[count:]
	}
	return nil
}

// soundRules keeps, in normal form, the rules that a destination can give. An earlier operator stored some that
// allow everything, and some for which the API server would reject the whole policy.
func soundRules(rules []egressRule) (sound []egressRule) {
	for _, stored := range rules {
		rule, ok := *stored.DeepCopy(), len(stored.To) > 0
		for i := range rule.To {
			ok = ok && normalizePeer(&rule.To[i])
		}
		for i := range rule.Ports {
			ok = ok && normalizePort(&rule.Ports[i])
		}
		if ok {
			sound = append(sound, rule)
		}
	}
	return sound
}

func normalizePeer(peer *policyPeer) bool {
	if peer.IPBlock == nil {
		return isNarrow(peer.PodSelector) && (peer.NamespaceSelector == nil || isNarrow(peer.NamespaceSelector))
	}
	network, err := parseNetwork(peer.IPBlock.CIDR)
	peer.IPBlock.CIDR = network.String()
	return err == nil && len(peer.IPBlock.Except) == 0 && peer.PodSelector == nil && peer.NamespaceSelector == nil
}

// isNarrow reports whether a selector is valid and leaves anything out.
func isNarrow(selector *metav1.LabelSelector) bool {
	parsed, err := metav1.LabelSelectorAsSelector(selector)
	return selector != nil && err == nil && !parsed.Empty()
}

func normalizePort(port *policyPort) bool {
	if port.Port == nil {
		return false
	}
	spec := v1alpha1.ACLPort{Protocol: string(ptr.Deref(port.Protocol, corev1.ProtocolTCP)), Number: int64(port.Port.IntVal)}
	if port.EndPort != nil {
		spec.EndNumber = new(int64(*port.EndPort))
	}
	var err error
	*port, err = parsePort(spec)
	return err == nil
}
