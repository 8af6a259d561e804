package rpaas

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"regexp"
	"slices"

	"k8s.io/apimachinery/pkg/labels"

	"github.com/phaseline/phaseline/apis/extensions/v1alpha1"
	nginxv1alpha1 "github.com/phaseline/phaseline/apis/nginx/v1alpha1"
	"github.com/phaseline/phaseline/internal/child"
)

// addHash spells key and value as rpaas-operator does. Anything else would restart the pods on a takeover.
func addHash(hashes labels.Set, certificate served, suffix, file string) {
	const maxKey = 63
	room := maxKey - len(v1alpha1.RpaasPrefix) - len(suffix)
	key := func(tag string) string { return v1alpha1.RpaasPrefix + tag[:min(len(tag), room)] + suffix }
	tag := certificate.tag
	if hashes.Has(key(tag)) {
		tag = shortHash(certificate.SecretName) + "-" + tag
	}
	hashes[key(tag)] = fmt.Sprintf("%x", sha256.Sum256(fmt.Append([]byte("([]uint8)"), certificate.secret.Data[file])))
}

var hashKey = regexp.MustCompile(`^` + regexp.QuoteMeta(v1alpha1.RpaasPrefix) + `.+-(?:cert|key)-sha256$`)

func hashesOf(n *nginxv1alpha1.Nginx) map[string]string {
	hashes := maps.Clone(n.Spec.PodTemplate.Annotations)
	maps.DeleteFunc(hashes, func(key, _ string) bool { return !hashKey.MatchString(key) })
	return hashes
}

// certificatesDiffer reports whether the pods serve other certificates than they should.
func certificatesDiffer(live, wanted *nginxv1alpha1.Nginx) bool {
	if child.DigestOf(live) != "" {
		return !maps.Equal(hashesOf(live), hashesOf(wanted))
	}
	// rpaas-operator leaves some certificates out. That we add them is a change of operator, not of certificate.
	current := slices.Collect(maps.Values(hashesOf(wanted)))
	return slices.ContainsFunc(slices.Collect(maps.Values(hashesOf(live))), func(hash string) bool { return !slices.Contains(current, hash) })
}
