package rpaas

import (
	"slices"

	"github.com/phaseline/phaseline/pkg/phaseline"
)

func (r *instanceRender) isEdited() bool {
	return appliedGeneration(&r.req.Object.Status) != r.req.Object.Generation
}

// isUsersRollout reports whether a pass goes ahead without a turn.
func (r *instanceRender) isUsersRollout() bool {
	if r.isEdited() || r.live == nil || r.configGone {
		return true
	}
	hasResumed := isResuming(r.live) && !isResuming(r.wanted) && nginxHash(r.live) == nginxHash(r.wanted)
	return hasResumed || !r.isFrozen() && r.certificatesDiffer()
}

// isRolledOut reports whether the pass has applied all of the spec. Until one has, an edit needs no turn.
func (r *instanceRender) isRolledOut(pass *instancePass) bool {
	hasApplied := slices.Contains([]string{stepCertificates, phaseline.CheckReadyPhase, ""}, pass.Phase())
	return hasApplied && !r.isFrozen() && !r.leavesKEDA && !pass.WaitsForTurn()
}
