package operator

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"
)

// leaseName differs between sets of modules and between shards, so that each can run as a Deployment of its own.
func (o Options) leaseName() string {
	const maxLength = 63
	name := "phaseline-" + strings.Join(slices.Sorted(slices.Values(o.Modules.Names())), "-")
	if o.Shard != nil {
		name += "-" + o.Shard.ID()
	}
	if len(name) > maxLength {
		sum := sha256.Sum256([]byte(name))
		return fmt.Sprintf("phaseline-%x", sum[:8])
	}
	return name
}
