// Command plain is a controller-runtime loop with CreateOrUpdate.
package main

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/phaseline/phaseline/bench/bundle"
	"github.com/phaseline/phaseline/bench/contestants/internal/peer"
)

func main() {
	peer.Loop(func(ctx context.Context, c client.Client, b *bundle.Bundle) error {
		for _, wanted := range b.ConfigMaps() {
			live := &corev1.ConfigMap{ObjectMeta: wanted.ObjectMeta}
			_, err := ctrl.CreateOrUpdate(ctx, c, live, func() error {
				live.Data = wanted.Data
				return ctrl.SetControllerReference(b, live, c.Scheme())
			})
			if err != nil {
				return err
			}
		}
		return nil
	})
}
