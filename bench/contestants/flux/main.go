// Command flux is the loop of plain with Flux's server-side apply in the place of CreateOrUpdate.
package main

import (
	"context"

	"github.com/fluxcd/pkg/ssa"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/phaseline/phaseline/bench/bundle"
	"github.com/phaseline/phaseline/bench/contestants/internal/peer"
)

func main() {
	peer.Loop(func(ctx context.Context, c client.Client, b *bundle.Bundle) error {
		children, err := b.Unstructured()
		if err != nil {
			return err
		}
		manager := ssa.NewResourceManager(c, nil, ssa.Owner{Field: "flux", Group: bundle.Kind.Group})
		_, err = manager.ApplyAll(ctx, children, ssa.DefaultApplyOptions())
		return err
	}, &corev1.ConfigMap{})
}
