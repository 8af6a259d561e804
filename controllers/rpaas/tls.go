package rpaas

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"maps"
	"regexp"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/phaseline/phaseline/apis/extensions/v1alpha1"
	nginxv1alpha1 "github.com/phaseline/phaseline/apis/nginx/v1alpha1"
	"github.com/phaseline/phaseline/controllers/rpaas/nginxconf"
	"github.com/phaseline/phaseline/internal/child"
)

// served is a certificate in the effective list.
type served struct {
	nginxv1alpha1.NginxTLS
	// name is its certificate name. tag stands for it in the pods' annotations.
	name, tag string
	// data is nil while the Secret does not exist.
	data map[string][]byte
}

// useCertificates makes the blueprint's TLS list the effective one, and returns the annotations that restart
// the pods when a certificate changes.
func (b *blueprint) useCertificates(ctx context.Context, issued []*certificateRequest) (labels.Set, error) {
	list, err := b.ownCertificates(ctx)
	if err != nil {
		return nil, err
	}
	for _, r := range issued {
		secret := &corev1.Secret{}
		if _, err := find(ctx, b.reader, b.key(r.object), secret); err != nil {
			return nil, err
		}
		list = replace(list, served{nginxv1alpha1.NginxTLS{SecretName: r.object, Hosts: r.DNSNames}, r.Name, r.object, dataOf(secret)})
	}
	slices.SortFunc(list, func(x, y served) int { return cmp.Compare(x.SecretName, y.SecretName) })

	b.Spec.TLS = nil
	hashes := labels.Set{}
	for _, certificate := range list {
		if b.Spec.TLS = append(b.Spec.TLS, certificate.NginxTLS); certificate.data != nil {
			addHash(hashes, certificate, "-cert-sha256", corev1.TLSCertKey)
			addHash(hashes, certificate, "-key-sha256", corev1.TLSPrivateKeyKey)
		}
	}
	b.Spec.PodTemplate.Annotations = labels.Merge(b.Spec.PodTemplate.Annotations, hashes)
	return hashes, nil
}

func (b *blueprint) ownCertificates(ctx context.Context) ([]served, error) {
	if err := nginxconf.CheckTLS(b.Spec.TLS); err != nil {
		return nil, err
	}
	var list []served
	for i, entry := range b.Spec.TLS {
		secret := &corev1.Secret{}
		found, err := find(ctx, b.reader, b.key(entry.SecretName), secret)
		if err != nil {
			return nil, err
		}
		if !found {
			b.alert(reasonCertificateError, "spec.tls[%d].secretName: Secret %s does not exist, and is left out", i, b.key(entry.SecretName))
			continue
		}
		if at := slices.IndexFunc(list, func(other served) bool { return other.SecretName == entry.SecretName }); at >= 0 {
			entry.Hosts = slices.Concat(list[at].Hosts, entry.Hosts)
		}
		name := cmp.Or(secret.Labels[v1alpha1.RpaasCertificateNameLabel], entry.SecretName)
		list = replace(list, served{entry, name, name, dataOf(secret)})
	}
	return list, nil
}

func dataOf(secret *corev1.Secret) map[string][]byte {
	if secret.Name != "" && secret.Data == nil {
		return map[string][]byte{}
	}
	return secret.Data
}

// replace keeps one entry for each certificate name, and for each Secret.
func replace(list []served, entry served) []served {
	return append(slices.DeleteFunc(list, func(other served) bool { return other.name == entry.name || other.SecretName == entry.SecretName }), entry)
}

// addHash spells key and value as rpaas-operator does. Anything else would restart the pods on a takeover.
func addHash(hashes labels.Set, certificate served, suffix, file string) {
	const maxKey = 63
	room := maxKey - len(v1alpha1.RpaasPrefix) - len(suffix)
	key := func(tag string) string { return v1alpha1.RpaasPrefix + tag[:min(len(tag), room)] + suffix }
	tag := certificate.tag
	if hashes.Has(key(tag)) {
		tag = shortHash(certificate.SecretName) + "-" + tag
	}
	hashes[key(tag)] = fmt.Sprintf("%x", sha256.Sum256(fmt.Append([]byte("([]uint8)"), certificate.data[file])))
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
