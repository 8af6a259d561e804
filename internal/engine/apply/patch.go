package apply

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"

	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/phaseline/phaseline/internal/engine/outcome"
	"github.com/phaseline/phaseline/internal/kube/cluster"
	"github.com/phaseline/phaseline/internal/kube/crdschema"
	"github.com/phaseline/phaseline/internal/kube/object"
)

// Patch is a change to somebody else's object.
type Patch struct{ Before, After *unstructured.Unstructured }

// Patch sends the patches that change anything, and returns a result for each.
func (a *Applier) Patch(ctx context.Context, patches []Patch) []Result {
	results := make([]Result, len(patches))
	records := map[object.ID]*record{}
	for i, patch := range patches {
		id := object.RefTo(patch.Before).ID
		records[id] = cmp.Or(a.History.patched[id], &record{})
		results[i] = a.patch(ctx, patch, records[id])
	}
	a.History.patched = records
	return results
}

func (a *Applier) patch(ctx context.Context, patch Patch, past *record) Result {
	difference, err := client.MergeFrom(patch.Before).Data(patch.After)
	digest := fmt.Sprintf("%x", sha256.Sum256(difference))
	// If the server has altered this patch before, it would do so again.
	if err != nil || string(difference) == "{}" || past.isSettled(patch.Before, digest) {
		return Result{Err: err}
	}

	sinceWrite := a.Now.Sub(past.writtenAt)
	if digest != past.digest || sinceWrite > past.pause()+backoffReset {
		past.repairs = 0
	}
	if sinceWrite < past.pause() {
		wait := outcome.Wait(outcome.ReasonContested,
			"patches of %s are slowed down: somebody keeps undoing them", object.RefTo(patch.Before))
		return Result{Err: wait.After(past.pause() - sinceWrite)}
	}
	patched, err := a.sendPatch(ctx, patch)
	if err != nil {
		return Result{Err: err}
	}
	past.settle(patched, digest)
	past.writtenAt = a.Now
	past.repairs++
	if patched.GetResourceVersion() == patch.Before.GetResourceVersion() {
		return Result{}
	}
	return Result{Action: Updated, Live: patched}
}

// sendPatch sends the status by itself where the kind takes it only in that way.
func (a *Applier) sendPatch(ctx context.Context, patch Patch) (*unstructured.Unstructured, error) {
	before, after, manager := patch.Before, patch.After.DeepCopy(), a.Owner.FieldManager
	mapping, err := a.Cluster.Resolve(ctx, before.GroupVersionKind())
	if err != nil {
		return nil, err
	}
	if equality.Semantic.DeepEqual(before.Object["status"], after.Object["status"]) ||
		!hasStatusSubresource(mapping, before.GroupVersionKind().Version) {
		return a.Cluster.Change(ctx, before, after, manager)
	}

	reported := before.DeepCopy()
	reported.Object["status"] = after.Object["status"]
	patched, err := a.Cluster.Patch(ctx, reported,
		client.MergeFromWithOptions(before, client.MergeFromWithOptimisticLock{}), manager, "status")
	if err != nil || equality.Semantic.DeepEqual(reported, after) {
		return patched, err
	}
	reported.SetResourceVersion(patched.GetResourceVersion())
	after.SetResourceVersion(patched.GetResourceVersion())
	return a.Cluster.Change(ctx, reported, after, manager)
}

func hasStatusSubresource(mapping cluster.Mapping, version string) bool {
	return mapping.Definition == nil || crdschema.DeclaresStatus(mapping.Definition, version)
}
