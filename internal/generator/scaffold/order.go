package scaffold

import (
	"slices"
	"strings"

	"github.com/phaseline/phaseline/internal/engine/child"
	"github.com/phaseline/phaseline/internal/generator/marker"
	"github.com/phaseline/phaseline/pkg/phaseline"
)

// checkOrder finds an unknown id, and children that would wait for each other.
func (r *run) checkOrder(w *workload) {
	for _, document := range w.documents() {
		chosen := w.children.ChoicesOf(document)
		if err := (child.Child{Run: child.Run(chosen.Run)}).CheckRun(document.Kind.GroupKind()); err != nil {
			r.problems.Errorf(document.Where("metadata", "annotations", child.RunAnnotation), "%v", err)
		}
		at := document.Where("metadata", "annotations", child.AfterAnnotation)
		for _, id := range chosen.After {
			earlier := w.children.ByID[id]
			if earlier == nil && w.helm.hasID(id) {
				continue
			}
			if earlier == nil {
				r.problems.Errorf(at, "this comes after %q, but %v", id, w.unknownID(id))
			} else if w.children.ChoicesOf(earlier[0]).Run == phaseline.OnDelete && chosen.Run != phaseline.OnDelete {
				r.problems.Errorf(at, "this comes after %q, which runs only when the workload is deleted", id)
			}
		}
	}
	done := map[string]bool{}
	for _, document := range w.documents() {
		r.findCycles(w, []string{w.children.ChoicesOf(document).ID}, done)
	}
}

// findCycles follows what the last id of a chain waits for.
func (r *run) findCycles(w *workload, chain []string, done map[string]bool) {
	id := chain[len(chain)-1]
	if done[id] {
		return
	}
	for _, document := range w.children.ByID[id] {
		for _, need := range w.waitsOf(document) {
			if at := slices.Index(chain, need.text); at >= 0 {
				r.problems.Errorf(need.at, "there is a cycle: %s waits for %s; drop one after, or one use of children",
					strings.Join(chain[at:], " waits for "), need.text)
			} else {
				r.findCycles(w, append(slices.Clip(chain), need.text), done)
			}
		}
	}
	done[id] = true
}

// waitsOf returns the ids that a document comes after, or reads.
func (w *workload) waitsOf(document *marker.Document) (ids []word) {
	for _, id := range w.children.ChoicesOf(document).After {
		ids = append(ids, word{id, document.Where("metadata", "annotations", child.AfterAnnotation)})
	}
	for _, use := range document.Uses() {
		if use.Formula != nil {
			for _, id := range use.Formula.ChildIDs() {
				ids = append(ids, word{id, use.Formula.Position})
			}
		}
	}
	return ids
}
