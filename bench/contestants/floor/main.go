// Command floor makes the children and one status write for each Bundle, and nothing else: no watch, no read, no event.
package main

import (
	"golang.org/x/sync/errgroup"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/phaseline/phaseline/bench/bundle"
	"github.com/phaseline/phaseline/bench/contestants/internal/peer"
)

func main() {
	ctx := ctrl.SetupSignalHandler()
	c, err := client.New(peer.Connect(), client.Options{})
	peer.Must(err)
	var bundles bundle.BundleList
	peer.Must(c.List(ctx, &bundles))

	var workers errgroup.Group
	workers.SetLimit(*peer.Workers)
	for _, b := range bundles.Items {
		workers.Go(func() error {
			for _, child := range b.Owned() {
				if err := c.Create(ctx, child); err != nil {
					return err
				}
			}
			b.MarkReady()
			return c.Status().Update(ctx, &b)
		})
	}
	peer.Must(workers.Wait())
	// It stays to be measured.
	<-ctx.Done()
}
