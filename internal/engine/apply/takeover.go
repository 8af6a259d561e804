package apply

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/client-go/util/csaupgrade"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/structured-merge-diff/v6/fieldpath"

	"github.com/phaseline/phaseline/internal/engine/child"
	"github.com/phaseline/phaseline/internal/engine/ownership"
	"github.com/phaseline/phaseline/internal/kube/cluster"
	"github.com/phaseline/phaseline/internal/kube/object"
)

// beforeFirstApply is the manager that the server invents for an object that had none.
const beforeFirstApply = "before-first-apply"

// predecessors returns the managers through which an earlier operator wrote the child with Update. No apply removes
// their fields, until this is fixed: https://github.com/kubernetes/kubernetes/issues/99003
func (s *syncer) predecessors() (found []string) {
	if s.isInherited() {
		return s.inheritedManagers()
	}
	if !s.Owner.IsNamedBy(s.Live) && s.displaced == nil {
		return nil
	}
	candidates := append([]string{beforeFirstApply}, s.FormerManagers...)
	if len(s.FormerManagers) == 0 && !s.fields.Applied() {
		standIn := ownership.Path("metadata", "annotations", s.Owner.StandInKey)
		candidates = slices.Concat(candidates,
			s.fields.Updaters(referencePath(s.Owner.UID)), s.fields.Updaters(standIn))
	}
	for _, entry := range object.Managers(s.Live) {
		isUpdate := entry.Operation == metav1.ManagedFieldsOperationUpdate && entry.Subresource == ""
		if isUpdate && slices.Contains(candidates, entry.Manager) {
			found = append(found, entry.Manager)
		}
	}
	return found
}

// inheritedManagers returns those who have set the annotations of Inherits. A field that they share with us would stay
// when it is no longer rendered.
func (s *syncer) inheritedManagers() (found []string) {
	for key := range s.want.Inherits {
		found = append(found, s.fields.Others(ownership.Path("metadata", "annotations", key))...)
	}
	return found
}

// takeOverPredecessors merges their entries into ours. It also moves entries off API versions that are no longer
// served, which block every apply until this is fixed: https://github.com/kubernetes/kubernetes/issues/111937
func (s *syncer) takeOverPredecessors(ctx context.Context, c *change) (err error) {
	entries := object.ManagedFields(s.Live)
	changed := len(c.predecessors) > 0
	for i, entry := range entries {
		if slices.Contains(c.predecessors, entry.Manager) {
			// Many operators write under one name, "manager", and the finalizers may well be those of another.
			entries[i], err = ownership.Disown(entry, ownership.Path("metadata", "finalizers"))
			if err != nil {
				return fmt.Errorf("take over %s: %w", s.want.Ref, err)
			}
			// The library merges only the entries of updates.
			entries[i].Operation = metav1.ManagedFieldsOperationUpdate
		}
		_, err := s.Cluster.Resolve(ctx, schema.FromAPIVersionAndKind(entry.APIVersion, s.want.Ref.Kind))
		if cluster.IsNotServed(err) {
			entries[i].APIVersion = c.desired.GetAPIVersion()
			changed = true
		} else if err != nil {
			return err
		}
	}
	if !changed {
		return nil
	}

	folded := &metav1.PartialObjectMetadata{ObjectMeta: metav1.ObjectMeta{ManagedFields: entries}}
	err = csaupgrade.UpgradeManagedFields(folded, sets.New(c.predecessors...), s.Owner.FieldManager)
	if err != nil {
		return fmt.Errorf("take over %s: %w", s.want.Ref, err)
	}
	return s.setManagedFields(ctx, folded.ManagedFields)
}

func (s *syncer) takeOverUnwanted(ctx context.Context, c *change) error {
	return s.takeOver(ctx, c.unwanted)
}

// takeOver makes fields ours, so that the next apply removes them.
func (s *syncer) takeOver(ctx context.Context, fields *fieldpath.Set) error {
	if fields.Empty() {
		return nil
	}
	digest := ownership.Path("metadata", "annotations", child.DigestAnnotation)
	return s.setManagedFields(ctx, s.fields.TakeOver(fields, digest))
}

func (s *syncer) correctStringData(ctx context.Context, _ *change) error {
	if entries := s.fields.Corrected(); entries != nil {
		return s.setManagedFields(ctx, entries)
	}
	return nil
}

func (s *syncer) setManagedFields(ctx context.Context, entries []metav1.ManagedFieldsEntry) error {
	patch, err := json.Marshal(metav1.PartialObjectMetadata{
		ObjectMeta: metav1.ObjectMeta{ResourceVersion: s.Live.GetResourceVersion(), ManagedFields: entries},
	})
	if err != nil {
		return err
	}
	return s.setLive(s.Cluster.Patch(ctx, s.Live, client.RawPatch(types.MergePatchType, patch), s.Owner.FieldManager))
}
