package rpaas

import (
	"context"
	"slices"
	"strings"

	"k8s.io/utils/ptr"

	nginxv1alpha1 "github.com/phaseline/phaseline/apis/nginx/v1alpha1"
	"github.com/phaseline/phaseline/controllers/internal/objects"
	"github.com/phaseline/phaseline/pkg/phaseline"
)

func (r *instanceRender) findNginx(ctx context.Context) error {
	live, err := objects.Find(ctx, r.reader, r.key(r.Name), &nginxv1alpha1.Nginx{})
	if live != nil && r.owns(live) {
		r.live = live
	}
	return err
}

func (r *instanceRender) addNginx(ctx context.Context) error {
	text, err := r.config(ctx)
	if err != nil {
		return err
	}
	config := r.configMap(text)
	r.wanted = &nginxv1alpha1.Nginx{ObjectMeta: r.childMeta(r.Name)}
	r.wanted.Spec, err = r.nginxSpec(config.Name, r.Name+ticketsSuffix)
	if err != nil {
		return err
	}
	var state string
	r.wanted.Spec.Replicas, state = r.replicas(r.live)
	if state != "" {
		r.wanted.Annotations = map[string]string{replicasAnnotation: state}
	}

	if err := r.addHistory(ctx, config.Name); err != nil {
		return err
	}
	if err := r.awaitFiles(ctx); err != nil {
		return err
	}
	r.awaitEditForNewRestrictions()
	r.add(r.unlessFrozen(phaseline.Child{Object: config}), r.nginxChild())
	return nil
}

// nginxChild is the wanted Nginx or, while frozen, the live one with the wanted replicas.
func (r *instanceRender) nginxChild() phaseline.Child {
	c := phaseline.Child{
		Object: r.wanted, RunsPods: true, Evolves: true,
		Exclusive: []string{"spec"}, Ready: phaseline.ReadyIf(nginxReady),
	}
	if !r.isFrozen() || r.live == nil || ptr.Equal(r.live.Spec.Replicas, r.wanted.Spec.Replicas) {
		return r.unlessFrozen(c)
	}
	scaled := &nginxv1alpha1.Nginx{ObjectMeta: r.wanted.ObjectMeta, Spec: r.live.Spec}
	scaled.Spec.Replicas = r.wanted.Spec.Replicas
	c.Object = scaled
	return c
}

// addHistory keeps the earlier configs, up to the limit, for old pods and rollbacks.
func (r *instanceRender) addHistory(ctx context.Context, current string) error {
	mounted := current
	if r.live != nil && r.live.Spec.Config != nil {
		mounted = r.live.Spec.Config.Name
	}
	kept, surplus, err := r.configHistory(ctx, current, mounted)
	for _, name := range kept {
		if name != current {
			r.add(held(r.ref(configMapKind, name)))
		}
	}
	r.surplusConfigs = surplus
	isListed := mounted == current || slices.Contains(kept, mounted)
	if err != nil || isListed || !strings.HasPrefix(mounted, r.configPrefix()) {
		return err
	}
	// The mounted config has lost its labels, or is gone. Then only the current config can take its place.
	unlabelled, err := objects.FindMetadata(ctx, r.reader, r.ref(configMapKind, mounted))
	r.configGone = unlabelled == nil && r.req.Marks(r.live).IsChild
	r.add(held(r.ref(configMapKind, mounted)))
	return err
}
