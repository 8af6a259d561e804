package rpaas

import (
	"maps"
	"slices"
	"strings"

	"github.com/phaseline/phaseline/apis/extensions/v1alpha1"
	"github.com/phaseline/phaseline/controllers/rpaas/nginxconf"
)

// warnOfIgnoredFields names, for each sort of field that has no effect as it stands, the first.
func (b *blueprint) warnOfIgnoredFields() {
	if b.Spec.ExtraFiles != nil && len(b.Spec.Files) > 0 {
		b.warn("spec.extraFiles: it is ignored beside spec.files")
	}
	if isGiven(b.plan.Spec.Template) {
		return // What the rest means is up to the template.
	}

	keys := slices.Sorted(maps.Keys(b.Spec.Blocks))
	if at := slices.IndexFunc(keys, func(key string) bool { return !slices.Contains(nginxconf.Blocks, key) }); at >= 0 {
		b.warn("spec.blocks: the key %q is ignored; the blocks are %s", keys[at], strings.Join(nginxconf.Blocks, ", "))
	}
	if at := slices.IndexFunc(b.Spec.ServerBlocks, func(s v1alpha1.ServerBlock) bool { return s.Type != v1alpha1.BlockTypeServer }); at >= 0 {
		b.warn("spec.serverBlocks[%d].content: it is ignored unless the type is server", at)
	}
	if at := slices.IndexFunc(b.Spec.Locations, func(l v1alpha1.Location) bool { return l.ForceHTTPS && l.Destination == "" }); at >= 0 {
		b.warn("spec.locations[%d].forceHTTPS: it is ignored without a destination", at)
	}
	if at := slices.IndexFunc(b.Spec.Locations, func(l v1alpha1.Location) bool { return l.Destination != "" && isGiven(l.Content) }); at >= 0 {
		b.warn("spec.locations[%d].content: it is ignored beside a destination", at)
	}
}
