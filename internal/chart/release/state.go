package release

import (
	"context"
	"encoding/json"
	"fmt"

	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/types"

	"github.com/phaseline/phaseline/internal/chart"
	"github.com/phaseline/phaseline/internal/engine/child"
	"github.com/phaseline/phaseline/pkg/phaseline"
)

// stateNote is the name under which a state is stored, beside the generated values.
const stateNote = "release"

// state is what a release has to know of its past. It is a stored format. Most releases have none, and do not read it.
type state struct {
	// UID is the workload's. The note may outlast that, with the passwords of data that is kept.
	UID types.UID `json:"uid,omitempty"`
	// Ran has the hooks that have run and left no Job to show it, with the digests of those that run for each change.
	Ran map[string]string `json:"ran,omitempty"`
	// Installed is the digest of the chart and the values that the workload first became ready with, or else upgraded.
	Installed string `json:"installed,omitempty"`

	// Revision is that of the Helm release which was taken over.
	Revision int `json:"revision,omitempty"`
	// IsUpgrade is set if its objects are not those of an install.
	IsUpgrade bool `json:"upgrade,omitempty"`
	// Replacements has the release's text for each random text of ours that has been transformed beyond recovery.
	Replacements map[string]string `json:"replacements,omitempty"`
	Pins         map[string]pin    `json:"pins,omitempty"`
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
	if !isStored || loaded.UID == r.req.Object.GetUID() {
		return loaded, nil
	}
	if !r.req.NotesWereRestored() {
		// A new workload is a new install, of which only the passwords are old.
		loaded = &state{Pins: loaded.Pins, Replacements: loaded.Replacements}
	}
	return loaded, r.store(ctx, loaded)
}

func (r *rendering) store(ctx context.Context, next *state) error {
	r.stored, next.UID = next, r.req.Object.GetUID()
	text, _ := json.Marshal(next) // It is JSON data.
	return r.req.SetNote(ctx, stateNote, string(text))
}

// input returns that of the workload's own render. .Release stands still, since a change would restart pods for
// nothing.
func (r *rendering) input(ctx context.Context) (chart.Input, error) {
	in := chart.Input{Values: r.values}
	if !r.chart.Vocabulary.Fields.HasAny("Revision", "IsInstall", "IsUpgrade") {
		return in, nil
	}
	stored, err := r.state(ctx)
	if err == nil {
		in.Revision, in.IsUpgrade = stored.Revision, stored.IsUpgrade
	}
	return in, err
}

// isDue reports whether a hook's Job is to be among the children. The engine then runs it once.
func (r *rendering) isDue(ctx context.Context, res *resource, s stage, job phaseline.Child) (bool, error) {
	if s.isOnDelete() {
		return true, nil
	}
	stored, err := r.state(ctx)
	key, proof := proofOfRun(res, s, job.RunInputs)
	if err != nil || stored.Ran[key] == proof {
		return false, err
	}
	if !res.hook.onInstall(s) {
		if isUpgraded, err := r.isUpgraded(ctx, stored); !isUpgraded || err != nil {
			return false, err
		}
	}
	if !job.DeleteOnSuccess {
		return true, nil
	}

	// The Job is about to go, and a backup may lack the status. The hook must not run again after a restore.
	named := child.Child{Object: job.Object, Run: child.Run(job.Run), RunInputs: job.RunInputs}
	hasSucceeded, err := r.req.HasSucceeded(ctx, named)
	if !hasSucceeded || err != nil {
		return true, err
	}
	next := *r.stored
	next.Ran = labels.Merge(next.Ran, labels.Set{key: proof})
	return true, r.store(ctx, &next)
}

// proofOfRun returns the entry that state.Ran has once a hook has run at a stage.
func proofOfRun(res *resource, s stage, inputs string) (key, proof string) {
	if proof = "once"; res.hook.onUpgrade(s) {
		proof = digestOf([]any{res.Object, inputs})
	}
	return string(s) + " " + res.id.Name, proof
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

// installedBy returns the hooks that Helm has run for an install. Another chart makes those of upgrades due.
func (r *rendering) installedBy(resources []*resource, isSameChart bool) map[string]string {
	ran := map[string]string{}
	for _, res := range resources {
		for _, s := range []stage{pre, post} {
			if res.runs() && res.hook.onInstall(s) && (isSameChart || !res.hook.onUpgrade(s)) {
				key, proof := proofOfRun(res, s, r.inputsOf(res, resources))
				ran[key] = proof
			}
		}
	}
	return ran
}
