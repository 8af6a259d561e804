package peer

import (
	"context"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/phaseline/phaseline/bench/bundle"
)

// Loop is the usual hand-written loop: converge, and write the status if it has changed.
func Loop(converge func(context.Context, client.Client, *bundle.Bundle) error, children ...client.Object) {
	Run(func(mgr ctrl.Manager, builder *ctrl.Builder) error {
		c := mgr.GetClient()
		loop := reconcile.Func(func(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
			b := &bundle.Bundle{}
			if err := c.Get(ctx, req.NamespacedName, b); err != nil {
				return ctrl.Result{}, client.IgnoreNotFound(err)
			}
			if err := converge(ctx, c, b); err != nil || !b.MarkReady() {
				return ctrl.Result{}, err
			}
			return ctrl.Result{}, c.Status().Update(ctx, b)
		})
		for _, child := range children {
			builder = builder.Owns(child)
		}
		return builder.For(&bundle.Bundle{}).Complete(loop)
	})
}
