package rpaas

import (
	"github.com/phaseline/phaseline/pkg/phaseline"
)

// freeze keeps config and pods as they are, and gives a new instance none. Scaling still follows the spec.
func (r *instanceRender) freeze(cause phaseline.Outcome) {
	r.freezeCauses = append(r.freezeCauses, cause)
	if cause.Reason == reasonCertificateNotReady {
		r.warnWithEvent(reasonCertificateError, "%s", cause.Message)
	} else {
		r.warn("%s", cause.Message)
	}
}

// freezeFor freezes over a missing input, which earlier releases did not wait for.
func (r *instanceRender) freezeFor(reason, missing, edit string) {
	message := missing + ", so config and pods stay as they are"
	r.freeze(phaseline.Wait(reason, "%s", message))
	r.noteChangedDefault(message, edit)
}

func (r *instanceRender) isFrozen() bool { return len(r.freezeCauses) > 0 }

func (r *instanceRender) unlessFrozen(c phaseline.Child) phaseline.Child {
	if r.isFrozen() {
		c.Write = phaseline.Hold
	}
	return c
}

func (r *instanceRender) replacesPods() bool {
	return r.live != nil && nginxHash(r.live) != nginxHash(r.wanted)
}
