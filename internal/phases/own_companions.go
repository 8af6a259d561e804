package phases

import (
	"slices"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/phaseline/phaseline/internal/kube/object"
	"github.com/phaseline/phaseline/internal/workload"
)

// A workload's own edit never waits, and takes a waiting change along if it is in the same child. But a companion that
// only the edit changes can go ahead alone, so that an edit of a config does not bring in a halted image.

// lastWait is what a workload's last pass has withheld.
type lastWait struct {
	isWaiting  bool
	companions sets.Set[object.ID]
	// released has the digests of the companions that only own edits have changed since it began to wait.
	released map[object.ID]string
}

// releaseOwnCompanions takes those out of the companions.
func (s *staging) releaseOwnCompanions() {
	last := workload.Remember[lastWait](s.pass.Request)
	if !last.isWaiting {
		return
	}
	isOwnEdit := s.pass.History().IsOnlyOwnEdit(s.render)
	s.companions = slices.DeleteFunc(s.companions, func(c rendered) bool {
		if isOwnEdit && !last.companions.Has(c.Ref.ID) {
			last.released[c.Ref.ID] = c.Digest()
		}
		return last.released[c.Ref.ID] == c.Digest()
	})
}

func (s *staging) rememberWait() {
	last := workload.Remember[lastWait](s.pass.Request)
	if !s.pass.IsWithheld {
		*last = lastWait{}
		return
	}
	if !last.isWaiting {
		*last = lastWait{isWaiting: true, released: map[object.ID]string{}}
	}
	last.companions = sets.New[object.ID]()
	for _, c := range s.companions {
		last.companions.Insert(c.Ref.ID)
	}
}
