package cli

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/phaseline/phaseline/apis/status"
	"github.com/phaseline/phaseline/internal/cli/overview"
	"github.com/phaseline/phaseline/internal/engine/rollout"
)

// These commands only annotate the input.

func (r *rolloutRun) pause() error {
	input, _, err := r.chooseInput(r.Context())
	if err != nil {
		return err
	}
	return r.annotate(input, map[string]any{rollout.PausedAnnotation: "true"},
		"Paused the rollouts of %s. Its changes reach no further workload that reads it, until you resume. "+
			"A fix still reaches those that are broken.")
}

func (r *rolloutRun) resume() error {
	input, unfinished, err := r.chooseInput(r.Context())
	if err != nil {
		return err
	}
	done := "Resumed the rollouts of %s."
	if slices.ContainsFunc(unfinished, func(item status.Rollout) bool { return item.Failed > 0 }) {
		done += " That does not end the halt: revert or fix the change, or promote it."
	}
	return r.annotate(input, map[string]any{rollout.PausedAnnotation: nil}, done)
}

func (r *rolloutRun) promote() error {
	input, unfinished, err := r.chooseInput(r.Context())
	if err != nil {
		return err
	}
	if len(unfinished) == 0 {
		return fmt.Errorf("no rollout of %s is under way among the workloads that you may list", input)
	}
	// The first is the most urgent.
	revision := unfinished[0].Revision
	if revision == "" {
		return errors.New("no workload that you can see reports on this rollout, so its revision is not known")
	}
	done := "Promoted the change from %s to all its workloads."
	if slices.ContainsFunc(unfinished, func(item status.Rollout) bool { return item.Revision != revision }) {
		done = "Promoted one of the changes from %s. When that is complete, promote the next."
	}
	return r.annotate(input, map[string]any{
		rollout.PromotedAnnotation: rollout.Promote(revision, time.Now()), rollout.PausedAnnotation: nil,
	}, done)
}

// annotate removes the annotations whose value is nil. It then prints done, with the input in the place of %s.
func (r *rolloutRun) annotate(input status.RolloutInput, annotations map[string]any, done string) error {
	obj, err := r.get(r.Context(), input)
	if err != nil {
		return err
	}
	patch, _ := json.Marshal(map[string]any{"metadata": map[string]any{"annotations": annotations}}) // It is only text.
	err = r.reader.Patch(r.Context(), obj, client.RawPatch(types.MergePatchType, patch),
		client.FieldOwner(r.name.String()+"-rollout"))
	if err != nil {
		return fmt.Errorf("annotate %s: %w", overview.IDOf(input), err)
	}
	_, err = fmt.Fprintf(r.OutOrStdout(), done+"\n", input)
	return err
}
