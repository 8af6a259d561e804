package release

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/phaseline/phaseline/internal/chart"
)

// stateNote is the name under which a state is stored, beside the generated values.
const stateNote = "release"

// state is what a release has to know of its past. It is a stored format. Most releases have none, and do not read it.
type state struct {
	// Installed is the digest of the chart and the values that the workload first became ready with, or else upgraded.
	Installed string `json:"installed,omitempty"`

	// Revision is that of the Helm release which was taken over.
	Revision int `json:"revision,omitempty"`
	// Ran has the digest of each hook that Helm has run, by its name.
	Ran  map[string]string `json:"ran,omitempty"`
	Pins map[string]pin    `json:"pins,omitempty"`
}

const upgraded = "upgraded"

func (r *rendering) state(ctx context.Context) (*state, error) {
	if r.stored != nil {
		return r.stored, nil
	}
	text, isStored, err := r.req.Note(ctx, stateNote)
	if err != nil {
		return nil, err
	}
	loaded := &state{}
	// The decoder's error may quote a value.
	if isStored && json.Unmarshal([]byte(text), loaded) != nil {
		return nil, fmt.Errorf("the note %q beside the workload's generated values cannot be read", stateNote)
	}
	r.stored = loaded
	return loaded, nil
}

func (r *rendering) store(ctx context.Context, next *state) error {
	r.stored = next
	text, _ := json.Marshal(next) // It is JSON data.
	return r.req.SetNote(ctx, stateNote, string(text))
}

// revision returns what .Release.Revision is. That stands still, as any other input that would restart pods for nothing.
func (r *rendering) revision(ctx context.Context) (int, error) {
	if !r.chart.Vocabulary.Fields.HasAny("Revision", "IsInstall", "IsUpgrade") {
		return 0, nil
	}
	stored, err := r.state(ctx)
	if err != nil {
		return 0, err
	}
	return stored.Revision, nil
}

// isDue reports whether a hook is to be among the children at a stage. The engine then runs it once.
func (r *rendering) isDue(ctx context.Context, res *resource, s stage) (bool, error) {
	if s.isOnDelete() {
		return true, nil
	}
	stored, err := r.state(ctx)
	switch {
	case err != nil:
		return false, err
	case stored.Revision > 0 && !res.hook.onUpgrade(s):
		return false, nil
	case res.hook.onInstall(s):
		return stored.Ran[res.id.Name] != digestOf(res.Object), nil
	}
	return r.isUpgraded(ctx, stored)
}

// isUpgraded reports whether the chart or the values have changed since the workload was first ready.
func (r *rendering) isUpgraded(ctx context.Context, stored *state) (bool, error) {
	next := *stored
	switch isInstalling := !r.IsProvisioned && stored.Revision == 0; {
	case isInstalling:
		next.Installed = r.releaseDigest()
	case stored.Installed != r.releaseDigest():
		next.Installed = upgraded
	}
	if next.Installed == stored.Installed {
		return stored.Installed == upgraded, nil
	}
	return next.Installed == upgraded, r.store(ctx, &next)
}

func (r *rendering) releaseDigest() string {
	return digestOf([]any{r.chart.Digest, chart.Overlay(r.defaults, r.own)})
}

func hooksRun(resources []*resource) map[string]string {
	ran := map[string]string{}
	for _, res := range slices.DeleteFunc(slices.Clone(resources), func(res *resource) bool { return !res.runs() }) {
		ran[res.id.Name] = digestOf(res.Object)
	}
	return ran
}
