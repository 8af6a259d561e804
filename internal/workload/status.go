package workload

import (
	"context"
	"fmt"
	"hash/maphash"
	"maps"
	"time"

	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/phaseline/phaseline/internal/engine/outcome"
	"github.com/phaseline/phaseline/internal/engine/report"
	"github.com/phaseline/phaseline/internal/kube/crdschema"
	"github.com/phaseline/phaseline/internal/kube/jsontree"
	"github.com/phaseline/phaseline/internal/kube/object"
)

// rewordDelay is how long a status is held back if only the message of a wait has changed.
// Children that turn ready together then cost one write, not one each.
const rewordDelay = time.Second

// publishInStatus writes the status if it has changed, and the Warning events that go with it.
func (r *Reconciler) publishInStatus(ctx context.Context, pass *Pass, found report.Report) error {
	mapping, err := pass.Cluster.Resolve(ctx, r.gvk)
	if err != nil {
		return err
	}
	schema, err := r.schemas.For(mapping.Definition, r.gvk.Version)
	if err != nil {
		return err
	}
	status, err := r.statusOf(pass, pass.Object, schema)
	if err != nil {
		return err
	}
	changed := pass.differsFromStored(status)
	if changed {
		if wait := r.holdBack(pass, schema, found); wait > 0 {
			return found.Outcome.After(wait)
		}
		if err := r.writeStatus(ctx, pass, schema, found, status); err != nil {
			return err
		}
	}
	r.published(pass, found, changed)
	return nil
}

// published follows a report that the workload now shows, or showed already.
func (r *Reconciler) published(pass *Pass, found report.Report, changed bool) {
	if changed {
		for _, e := range pass.news {
			pass.Event(e.Type, e.Reason, e.Message)
		}
		r.Emit(pass.Current, pass.newDrift(found)...)
	}
	// Where the status is as it was, a process that has just started has nothing new to say.
	if changed || len(pass.changes) > 0 || pass.memory.reported.Reason != "" {
		r.Emit(pass.Current, pass.newTrouble(found)...)
	}
	// controller-runtime logs only the failures that it retries.
	if end := found.Outcome; end.State == outcome.Stalled && end.Message != pass.memory.reported.Message {
		pass.Log.Info("Not ready", "reason", end.Reason, "message", end.Message)
	}
	r.showDrift(pass.Owner.Key(), pass.memory, found.Drift)
	pass.memory.record, pass.memory.reported, pass.memory.rewordAt = found.Record, found.Outcome, time.Time{}
}

// holdBack returns how much longer a changed status can wait.
func (r *Reconciler) holdBack(pass *Pass, schema *crdschema.Schema, found report.Report) time.Duration {
	if found.Outcome.State != outcome.Waiting {
		return 0
	}
	found.Outcome.Message = pass.memory.reported.Message
	found.Record.UnreadyChildren = pass.memory.record.UnreadyChildren
	reworded, _ := pass.Object.DeepCopyObject().(client.Object)
	found.Rewrite(reworded, pass.Stored())
	if status, err := r.statusOf(pass, reworded, schema); err != nil || pass.differsFromStored(status) {
		return 0
	}
	if pass.memory.rewordAt.IsZero() {
		pass.memory.rewordAt = pass.Now.Add(rewordDelay)
	}
	return pass.memory.rewordAt.Sub(pass.Now)
}

func (p *Pass) differsFromStored(status any) bool {
	return status != nil && statusDigest(status) != statusDigest(p.Current.Object["status"])
}

// statusOf returns the status as the server would store it.
func (r *Reconciler) statusOf(pass *Pass, obj client.Object, schema *crdschema.Schema) (any, error) {
	written, err := object.ToUnstructured(obj, r.Manager.GetScheme())
	if err != nil {
		return nil, fmt.Errorf("encode the status: %w", err)
	}

	if typed, hasStatus := written.Object["status"].(map[string]any); hasStatus {
		maps.Copy(typed, runtime.DeepCopyJSON(pass.StatusFields))
	}
	stored := map[string]any{"status": written.Object["status"]}
	if dropped := schema.Prune(stored); len(dropped) > 0 {
		r.staleCRD.Do(func() {
			r.Log.Info("The installed CRD drops some status fields; update it"+r.Manager.howToInstallCRDs(),
				"fields", dropped)
		})
	}
	return stored["status"], nil
}

func (r *Reconciler) writeStatus(
	ctx context.Context, pass *Pass, schema *crdschema.Schema, found report.Report, status any,
) (err error) {
	subresources := []string{"status"}
	if !schema.HasStatusSubresource() {
		// The write itself then raises the generation.
		subresources = nil
		found.Generation++
		found.Write(pass.Object, pass.Object)
		status, err = r.statusOf(pass, pass.Object, schema)
	}
	if err != nil {
		return err
	}
	pass.memory.sentStatus.Store(statusDigest(status))
	_, err = pass.Cluster.Own.ReplaceStatus(ctx, pass.Current, status, pass.Owner.FieldManager, subresources...)
	return err
}

var statusSeed = maphash.MakeSeed()

func statusDigest(status any) uint64 {
	encoded, _ := jsontree.Append(nil, status) // It came out of a JSON decoder.
	return maphash.Bytes(statusSeed, encoded)
}
