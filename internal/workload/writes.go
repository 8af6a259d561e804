package workload

import (
	"context"
	"fmt"
	"slices"
	"sync"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/phaseline/phaseline/internal/engine/apply"
	"github.com/phaseline/phaseline/internal/engine/outcome"
	"github.com/phaseline/phaseline/internal/kube/object"
)

// These are a kind's writes to objects that are not its children. They take care of races, pauses and events.

// Create creates obj, and updates it with the reply.
func (p *Pass) Create(ctx context.Context, obj client.Object, opts ...client.CreateOption) error {
	body, err := p.bodyToWrite(obj)
	if err != nil {
		return err
	}
	if len(new(client.CreateOptions).ApplyOptions(opts).DryRun) > 0 {
		return p.Cluster.TryCreate(ctx, body)
	}
	created, err := p.Cluster.Create(ctx, body, p.Owner.FieldManager)
	if err != nil {
		return err
	}
	p.Changed(apply.Created, created)
	return object.Into(created, obj)
}

// Update patches what edit changes in obj.
func (p *Pass) Update(ctx context.Context, obj client.Object, edit func()) error {
	if obj == p.Object {
		edit()
		changed := p.Current.DeepCopy()
		changed.SetLabels(obj.GetLabels())
		changed.SetAnnotations(obj.GetAnnotations())
		changed.SetFinalizers(obj.GetFinalizers())
		return p.changeMetadata(ctx, changed)
	}
	before, err := p.bodyToWrite(obj)
	if err != nil {
		return err
	}
	edit()
	after, err := p.bodyToWrite(obj)
	if err != nil || equality.Semantic.DeepEqual(before, after) {
		return err
	}
	var patched *unstructured.Unstructured
	if before.GetResourceVersion() == "" {
		patched, err = p.Cluster.Patch(ctx, after, client.MergeFrom(before), p.Owner.FieldManager)
	} else {
		patched, err = p.Cluster.Change(ctx, before, after, p.Owner.FieldManager)
	}
	if err != nil {
		return err
	}
	p.Changed(apply.Updated, patched)
	return object.Into(patched, obj)
}

// Delete deletes obj as it was read.
func (p *Pass) Delete(ctx context.Context, obj client.Object) error {
	if obj == p.Object {
		return p.Cluster.Own.Delete(ctx, p.Current)
	}
	body, err := p.bodyToWrite(obj)
	if err != nil {
		return err
	}
	if err := p.Cluster.Delete(ctx, body); err != nil {
		return err
	}
	isSame := func(updated change) bool { return updated.obj.GetUID() == obj.GetUID() }
	p.changes[apply.Updated] = slices.DeleteFunc(p.changes[apply.Updated], isSame)
	p.Changed(apply.Deleted, body)
	return nil
}

func (p *Pass) bodyToWrite(obj client.Object) (*unstructured.Unstructured, error) {
	if err := p.CheckUnpaused(); err != nil {
		return nil, err
	}
	body, err := object.ToUnstructured(obj, p.Scheme())
	if err != nil {
		return nil, fmt.Errorf("encode %s: %w", obj.GetName(), err)
	}
	p.Secrets.Learn(body)
	return body, nil
}

// BeforeWrite has check run once, before the first write to an object other than the workload.
func (p *Pass) BeforeWrite(check func(context.Context) error) {
	var once sync.Once
	var err error
	p.Cluster.BeforeWrites(func(ctx context.Context) error {
		once.Do(func() { err = check(ctx) })
		return err
	})
}

// ConfirmCurrent supersedes the pass if its workload has changed.
func (p *Pass) ConfirmCurrent(ctx context.Context) error {
	live, err := p.Cluster.Own.Fetch(ctx, object.RefTo(p.Current))
	if err == nil && (live == nil || live.GetResourceVersion() != p.Current.GetResourceVersion()) {
		return outcome.Supersede("%s has changed meanwhile", p.Owner.Ref)
	}
	return err
}

// changeMetadata writes to the workload, if that changes it and it is still as the pass knows it.
func (p *Pass) changeMetadata(ctx context.Context, changed *unstructured.Unstructured) error {
	if equality.Semantic.DeepEqual(p.Current.Object["metadata"], changed.Object["metadata"]) {
		return nil
	}
	patched, err := p.Cluster.Own.Change(ctx, p.Current, changed, p.Owner.FieldManager)
	if err != nil {
		return err
	}
	// The cache lacks this annotation, so the next change would seem to remove it.
	unstructured.RemoveNestedField(patched.Object, "metadata", "annotations", corev1.LastAppliedConfigAnnotation)
	p.Current = patched
	p.Object.SetFinalizers(patched.GetFinalizers())
	p.Object.SetResourceVersion(patched.GetResourceVersion())
	return nil
}
