package rpaas

import (
	"crypto/sha256"
	"encoding/base32"
	"encoding/hex"
	"encoding/json"
	"strings"

	nginxv1alpha1 "github.com/phaseline/phaseline/apis/nginx/v1alpha1"
)

// revisionHash stands for API values, in a status or an annotation.
func revisionHash(values ...any) string {
	encoded, _ := json.Marshal(values) // API types always encode.
	sum := sha256.Sum256(encoded)
	return strings.ToLower(base32.StdEncoding.WithPadding(base32.NoPadding).EncodeToString(sum[:]))
}

// shortHash stands for a text, in a name.
func shortHash(text string) string {
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:5])
}

// nginxHash stands for all of a spec but its replicas, which restart no pod.
func nginxHash(n *nginxv1alpha1.Nginx) string {
	spec := n.Spec
	spec.Replicas = nil
	return revisionHash(spec)
}
