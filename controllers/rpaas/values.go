package rpaas

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/phaseline/phaseline/apis/extensions/v1alpha1"
	"github.com/phaseline/phaseline/controllers/rpaas/nginxconf"
)

// byteOrderMark comes with a file that was saved on Windows. To nginx it would be part of a directive.
const byteOrderMark = "\uFEFF"

func isGiven(value *v1alpha1.Value) bool { return value != nil && *value != (v1alpha1.Value{}) }

// resolveValues puts the text of each Value in place.
func (b *blueprint) resolveValues(ctx context.Context) (failure error) {
	resolve := func(value *v1alpha1.Value, namespace, field string, args ...any) {
		if value == nil || failure != nil {
			return
		}
		text, err := b.textOf(ctx, value, namespace)
		if err != nil {
			failure = fmt.Errorf("%s: %w", fmt.Sprintf(field, args...), err)
		}
		value.Value = strings.TrimPrefix(text, byteOrderMark)
	}

	if isGiven(b.plan.Spec.Template) {
		resolve(b.plan.Spec.Template, b.plan.Namespace, "the plan's template")
	}
	for _, name := range nginxconf.Blocks {
		if block, has := b.Spec.Blocks[name]; has {
			resolve(&block, b.Namespace, "spec.blocks.%s", name)
			b.Spec.Blocks[name] = block
		}
	}
	for i, block := range b.Spec.ServerBlocks {
		resolve(block.Content, b.Namespace, "spec.serverBlocks[%d].content", i)
	}
	for i, location := range b.Spec.Locations {
		// Beside a destination, an empty content does no harm.
		if location.Destination == "" || isGiven(location.Content) {
			resolve(location.Content, b.Namespace, "spec.locations[%d].content", i)
		}
	}
	return failure
}

func (b *blueprint) textOf(ctx context.Context, value *v1alpha1.Value, namespace string) (string, error) {
	if value.Value != "" {
		return value.Value, nil
	}
	if value.ValueFrom == nil || value.ValueFrom.ConfigMapKeyRef == nil {
		return "", errors.New("it has neither value nor valueFrom.configMapKeyRef")
	}
	ref, source := value.ValueFrom.ConfigMapKeyRef, &corev1.ConfigMap{}
	key := client.ObjectKey{Namespace: cmp.Or(value.ValueFrom.Namespace, namespace), Name: ref.Name}
	found, err := find(ctx, b.reader, key, source)
	text, hasKey := source.Data[ref.Key]
	_, isBinary := source.BinaryData[ref.Key]
	switch {
	case isBinary:
		return "", fmt.Errorf("the key %q of ConfigMap %s is not UTF-8 text", ref.Key, key)
	case err != nil || hasKey || ptr.Deref(ref.Optional, true):
		return text, err
	case found:
		return "", fmt.Errorf("ConfigMap %s has no key %q", key, ref.Key)
	}
	return "", fmt.Errorf("ConfigMap %s does not exist", key)
}
