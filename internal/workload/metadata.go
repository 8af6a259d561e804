package workload

import (
	"context"
	"encoding/json"
	"maps"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/phaseline/phaseline/apis/status"
	"github.com/phaseline/phaseline/internal/engine/child"
	"github.com/phaseline/phaseline/internal/engine/outcome"
	"github.com/phaseline/phaseline/internal/engine/report"
	"github.com/phaseline/phaseline/internal/kube/cluster"
)

// recordAnnotation has, as JSON, what other workloads keep in their status. It is a stored format.
const recordAnnotation = "phaseline.io/record"

// publishInEvents reports on an object that is not ours to write.
func (r *Reconciler) publishInEvents(ctx context.Context, pass *Pass, found report.Report) {
	isFirst := pass.memory.reported.Reason == ""
	warnings := append(pass.newTrouble(found), pass.newDrift(found)...)
	r.published(pass, found, isFirst && !r.wasEmitted(ctx, pass.Current, warnings...))
}

// publishInMetadata writes the labels and annotations that ReportStatus has set, and the record.
func (r *Reconciler) publishInMetadata(ctx context.Context, pass *Pass, found report.Report) error {
	obj := pass.Object
	if found.Outcome.Reason == outcome.ReasonPaused {
		// A pause edits nothing.
		found.Record.UnreadyChildren = r.Kind.annotatedRecord(pass.Current).UnreadyChildren
	}
	annotations := r.Kind.withRecord(obj.GetAnnotations(), found.Record)
	changed := !maps.Equal(obj.GetLabels(), pass.Current.GetLabels()) ||
		!maps.Equal(annotations, pass.Current.GetAnnotations())
	if changed {
		reported := pass.Current.DeepCopy()
		reported.SetLabels(obj.GetLabels())
		reported.SetAnnotations(annotations)
		pass.memory.sentFailure.Store(0)
		if found.Outcome.State == outcome.Failed {
			pass.memory.sentFailure.Store(metadataDigest(reported))
		}
		if err := pass.changeMetadata(ctx, reported); err != nil {
			return err
		}
	}
	r.published(pass, found, changed)
	return nil
}

// metadataDigest stands for what publishInMetadata writes.
func metadataDigest(obj metav1.Object) uint64 {
	return statusDigest([]map[string]string{obj.GetLabels(), obj.GetAnnotations()})
}

func (k *Kind) withRecord(annotations map[string]string, record status.Record) map[string]string {
	encoded, _ := json.Marshal(status.Record{ // It holds only strings, numbers and booleans.
		ChildKinds: record.ChildKinds, FinishedJobs: record.FinishedJobs, UnreadyChildren: record.UnreadyChildren,
		RolloutTurn: record.RolloutTurn, Rollouts: record.Rollouts,
	})
	if string(encoded) == "{}" {
		delete(annotations, k.Operator.Key(recordAnnotation))
		return annotations
	}
	return labels.Merge(annotations, labels.Set{k.Operator.Key(recordAnnotation): string(encoded)})
}

// annotatedRecord takes a garbled record for none.
func (k *Kind) annotatedRecord(obj metav1.Object) (record status.Record) {
	if json.Unmarshal([]byte(obj.GetAnnotations()[k.Operator.Key(recordAnnotation)]), &record) != nil {
		return status.Record{}
	}
	return record
}

// RestoredOrphans is that of phaseline.Pass. It also looks through the kinds in the foreign object's record.
func (p *Pass) RestoredOrphans(
	ctx context.Context, name string, foreign client.Object, kinds []schema.GroupVersionKind,
) (orphans []*unstructured.Unstructured, failure error) {
	for _, kind := range p.Kind.annotatedRecord(foreign).ChildKinds {
		kinds = append(slices.Clip(kinds), schema.GroupVersionKind(kind))
	}
	owner := child.NewOwner(p.Kind.Operator, name, foreign)
	for _, kind := range kinds {
		var children []*unstructured.Unstructured
		namespaced, err := p.Cluster.IsNamespaced(ctx, kind)
		if err == nil && !namespaced {
			children, err = p.Cluster.Labelled(ctx, kind, owner.Label)
		}
		if !cluster.IsNotServed(err) {
			failure = outcome.Join(failure, err)
		}
		for _, obj := range children {
			if owner.IsRestored(obj) && owner.PolicyOf(obj).Deletes() && len(obj.GetOwnerReferences()) == 0 {
				orphans = append(orphans, obj.DeepCopy())
			}
		}
	}
	return orphans, failure
}
